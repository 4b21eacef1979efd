// env: COLOUR=red
#include <complex.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct { int key, order; } Entry;

static int by_key(const void *a, const void *b) { return ((Entry *)a)->key - ((Entry *)b)->key; }

static void sorting(void) {
  Entry entries[21];
  srand(7);
  for (int i = 0; i < 21; i++)
    entries[i] = (Entry){rand() % 9, i};
  qsort(entries, 21, sizeof *entries, by_key);
  for (int i = 0; i < 21; i++)
    printf("%d.%d ", entries[i].key, entries[i].order);
  Entry *found = bsearch(&entries[15], entries, 21, sizeof *entries, by_key);
  unsigned state = 5;
  srand48(3);
  printf("\n%d %d %.17g\n", found->key, rand_r(&state), drand48());
  printf("%ld\n", mrand48());
}

static jmp_buf escape;

static void descend(int depth) {
  char room[depth + 1];
  room[depth] = depth;
  if (depth == 3)
    longjmp(escape, room[depth]);
  descend(depth + 1);
}

static void options(void) {
  char *args[] = {"name", "-ab", "-n", "5", "-n6", "-x", "--", "rest", NULL};
  opterr = 0;
  for (int letter; (letter = getopt(8, args, "abn:")) != -1;)
    printf("%c%s ", letter, letter == 'n' ? optarg : "");
  printf("%c %s\n", optopt, args[optind]);
}

static void dates(void) {
  char text[64];
  time_t moment = 1000000000;
  struct tm date = *gmtime(&moment);
  date.tm_mday += 200;
  moment = mktime(&date);
  strftime(text, sizeof text, "%a %e %B %Y, %T (%j) 1%%", &date);
  printf("%s %s", text, ctime(&moment));
}

static void first(void) { puts("first in, last out"); }
static void second(void) { puts("last in, first out"); }

int main(void) {
  atexit(first);
  atexit(second);
  sorting();
  int depth = setjmp(escape);
  if (depth == 0)
    descend(0);
  setenv("SHAPE", "round", 0);
  printf("%d %s %s %d\n", depth, getenv("COLOUR"), getenv("SHAPE"), !getenv("TASTE"));
  options();
  dates();
  volatile double complex z = 3 - 4 * I, w = z * z / (z + 1);
  printf("%g %g %g %g\n", creal(w), cimag(w), cabs(z), cimag(cexp(csqrt(z))));
}

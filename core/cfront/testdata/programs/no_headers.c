// gcc gave such calls the library's prototypes. The reference build includes the headers instead.
#include <time.h>
#ifndef __HEDDLE__
#include <alloca.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#endif

int early(void) {
  char *text = malloc(8), *scratch = alloca(8);
  struct timeval now;
  strcpy(text, "3.25");
  memcpy(scratch, text, strlen(text) + 1);
  printf("%g %g %ld %d\n", atof(scratch), ldexp(3, 2.0), labs(-5000000000), isnan(0.5));
  printf("%d %d\n", gettimeofday(&now, 0), div(7, 2).rem);
  free(text);
  return fflush(0) + atoi("7");
}

// A header, or the program's own prototype, may come after the calls.
#include <stdio.h>
int atoi(const char *);

int main(void) { fprintf(stdout, "%d\n", early() + atoi("1")); }

// Compiled code goes from one call of qsort's comparator to the next by itself.
#define _GNU_SOURCE
#include <assert.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct item {
  int key, place;
  char name[4];
} items[700];
long calls;
jmp_buf out;

int by_key(const void *a, const void *b) { return ((const struct item *)a)->key - ((const struct item *)b)->key; }

int by_name(const void *a, const void *b) {
  struct item copy = *(const struct item *)a;
  return strcmp(copy.name, ((const struct item *)b)->name);
}

int by_sign(const void *a, const void *b, void *sign) { return *(int *)sign * by_key(a, b); }

int by_number(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

// It sorts too, and now and then prints.
int by_median(const void *a, const void *b) {
  int three[] = {by_key(a, b), 1000, -1000};
  qsort(three, 3, sizeof *three, by_number);
  if (++calls % 500 == 0)
    printf("%d\n", three[1]);
  return three[1];
}

int giving_up(const void *a, const void *b) {
  if (++calls == 900)
    longjmp(out, 1);
  return by_key(a, b);
}

int straying(const void *a, const void *b) { return by_key((const struct item *)a + ++calls / 900 * 700, b); }

int counting(const void *a, const void *b) {
  calls += by_key(a, b) == 0;
  return by_key(a, b);
}

void shuffle(int count) {
  unsigned seed = count;
  for (int i = 0; i < count; i++) {
    int key = rand_r(&seed) % 26;
    items[i] = (struct item){key, i, {'a' + key}};
  }
}

void check_stable(int count, int sign) {
  for (int i = 1; i < count; i++) {
    int order = sign * by_key(&items[i - 1], &items[i]);
    assert(order < 0 || order == 0 && items[i - 1].place < items[i].place);
  }
}

int main(int argc, char **argv) {
  int (*comparators[])(const void *, const void *) = {by_key, by_name, by_median};
  int sign = -1;
  shuffle(700);
  switch (atoi(argv[1])) {
  case 0: // none
    for (int count = 0; count <= 700; count += count < 35 ? 1 : 133) {
      for (int i = 0; i < 3; i++) {
        shuffle(count);
        qsort(items, count, sizeof *items, comparators[i]);
        check_stable(count, 1);
      }
      shuffle(count);
      qsort_r(items, count, sizeof *items, by_sign, &sign);
      check_stable(count, -1);
    }
    break;
  case 1: // none
    if (!setjmp(out))
      qsort(items, 700, sizeof *items, giving_up);
    qsort(items, 700, sizeof *items, by_key);
    check_stable(700, 1);
    break;
  case 2: // out-of-bounds
    qsort(items, 700, sizeof *items, straying);
    break;
  case 3: // data-race
#pragma omp parallel for
    for (int i = 0; i < 2; i++)
      qsort(items + 350 * i, 350, sizeof *items, counting);
    break;
  }
}

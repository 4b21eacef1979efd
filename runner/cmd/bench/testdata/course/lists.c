// Each iteration pushes digits on a linked stack, and pops them again.
#include <stdio.h>
#include <stdlib.h>

struct cell {
  int value;
  struct cell *next;
};

int main(void) {
  long total = 0;
#pragma omp parallel for reduction(+ : total)
  for (int n = 1; n < 500000; n++) {
    struct cell *top = NULL;
    for (int rest = n; rest > 0; rest /= 10) {
      struct cell *cell = malloc(sizeof *cell);
      cell->value = rest % 10;
      cell->next = top;
      top = cell;
    }
    for (int place = 1; top; place++) {
      struct cell *next = top->next;
      total += place * top->value;
      free(top);
      top = next;
    }
  }
  printf("%ld\n", total);
}

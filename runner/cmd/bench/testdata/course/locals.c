// A hot loop calls small functions that return their results through pointers to local variables.
#include <stdio.h>

struct fraction {
  int top, bottom;
};

void divide(int a, int b, int *quotient, int *rest) {
  *quotient = a / b;
  *rest = a % b;
}

void swap(int *a, int *b) {
  int kept = *a;
  *a = *b;
  *b = kept;
}

void order(struct fraction *f) {
  if (f->top > f->bottom)
    swap(&f->top, &f->bottom);
}

int score(int n) {
  int quotient, rest;
  divide(n, 1000, &quotient, &rest);
  struct fraction f = {quotient + 1, rest + 1};
  order(&f);
  return f.bottom - f.top;
}

int main(void) {
  long total = 0;
#pragma omp parallel for reduction(+ : total)
  for (int i = 0; i < 8000000; i++)
    total += score(i);
  printf("%ld\n", total);
}

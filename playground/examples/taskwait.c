#include <stdio.h>

int fib(int n) {
  if (n < 2)
    return n;
  int a = 0, b = 0;

  #pragma omp task shared(a)
  a = fib(n - 1);
  #pragma omp task shared(b)
  b = fib(n - 2);
  #pragma omp taskwait

  return a + b;
}

int main(void) {
  #pragma omp parallel
  #pragma omp single
  printf("fib(7) = %d\n", fib(7));
  return 0;
}

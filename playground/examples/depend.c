#include <stdio.h>

int main(void) {
  int x = 0, left = 0, right = 0;

  #pragma omp parallel
  #pragma omp single
  {
    #pragma omp task depend(out: x)
    x = 6;
    #pragma omp task depend(in: x) depend(out: left)
    left = x + 1;
    #pragma omp task depend(in: x) depend(out: right)
    right = x * x;
    #pragma omp task depend(in: left, right)
    printf("left + right = %d\n", left + right);
  }
  return 0;
}

#include <stdio.h>

// The cost of a row grows with its number.
long row(int n) {
  long sum = 0;
  for (int i = 0; i < n * n; i++)
    sum += i % 7;
  return sum;
}

int main(void) {
  long total = 0;

  #pragma omp parallel for schedule(static) reduction(+:total)
  for (int n = 0; n < 32; n++)
    total += row(n);

  printf("total = %ld\n", total);
  return 0;
}

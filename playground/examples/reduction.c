#include <stdio.h>

int main(void) {
  int sum = 0;

  #pragma omp parallel for reduction(+:sum)
  for (int i = 1; i <= 100; i++) {
    sum += i;
  }

  printf("sum = %d, and should be 5050\n", sum);
  return 0;
}

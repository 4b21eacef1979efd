#include <stdio.h>

int collatz(long n) {
  int steps = 0;
  for (; n > 1; steps++)
    n = n % 2 ? 3 * n + 1 : n / 2;
  return steps;
}

int main(void) {
  int starts[16], count = 0;
  while (count < 16 && scanf("%d", &starts[count]) == 1)
    count++;

  #pragma omp parallel for ordered schedule(static, 1)
  for (int i = 0; i < count; i++) {
    int steps = collatz(starts[i]);
    #pragma omp ordered
    printf("%d takes %d steps\n", starts[i], steps);
  }
  return 0;
}

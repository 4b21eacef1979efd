// Heat spreads along a short rod, with a parallel region for each half of each time step.
#include <stdio.h>

#define N 64
double rod[N], next[N];

int main(void) {
  rod[0] = 100;
  for (int step = 0; step < 15000; step++) {
#pragma omp parallel for
    for (int i = 1; i < N - 1; i++)
      next[i] = (rod[i - 1] + rod[i + 1]) / 2;
#pragma omp parallel for
    for (int i = 1; i < N - 1; i++)
      rod[i] = next[i];
  }
  printf("%.4f\n", rod[N / 2]);
}

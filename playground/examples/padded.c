#include <omp.h>
#include <stdio.h>

#define STEPS 200000

// Eight doubles fill a line, so each thread has its own.
double sums[64][8];

int main(void) {
  double start = omp_get_wtime(), pi = 0;

  #pragma omp parallel
  {
    int me = omp_get_thread_num();
    #pragma omp for
    for (int i = 0; i < STEPS; i++) {
      double x = (i + 0.5) / STEPS;
      sums[me][0] += 4 / (1 + x * x);
    }
  }

  for (int t = 0; t < 64; t++)
    pi += sums[t][0] / STEPS;
  printf("pi = %.6f in %.2f ms, modelled\n", pi, 1000 * (omp_get_wtime() - start));
  return 0;
}

// Inclusive and exclusive scans.
#include <stdio.h>

enum { N = 10 };

static void show(const int *sums, int total) {
  for (int i = 0; i < N; i++)
    printf("%d ", sums[i]);
  printf("; %d\n", total);
}

int main(void) {
  int sums[N], total = 0, peak = 0;
#pragma omp parallel for reduction(inscan, + : total)
  for (int i = 0; i < N; i++) {
    total += i * i;
#pragma omp scan inclusive(total)
    sums[i] = total;
  }
  show(sums, total);
#pragma omp simd reduction(inscan, + : total)
  for (int i = 0; i < N; i++) {
    sums[i] = total;
#pragma omp scan exclusive(total)
    total += i;
  }
  show(sums, total);
#pragma omp parallel for simd reduction(inscan, max : peak)
  for (int i = 0; i < N; i++) {
    peak = peak > i * 7 % 11 ? peak : i * 7 % 11;
#pragma omp scan inclusive(peak)
    sums[i] = peak;
  }
  show(sums, peak);
}

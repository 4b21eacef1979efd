// Sums of vectors and their products, in threads and in lanes.
#include <stdio.h>
#include <stdlib.h>

void axpy(int n, float a, const float *x, float *y) {
#pragma omp parallel for simd
  for (int i = 0; i < n; i++) y[i] += a * x[i];
}

float dot(int n, const float *x, const float *y) {
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (int i = 0; i < n; i++) sum += x[i] * y[i];
  return sum;
}

int main(void) {
  int n = 4000;
  float *x = malloc(n * sizeof *x), *y = malloc(n * sizeof *y);
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    x[i] = i % 4;
    y[i] = 1;
  }
  for (int round = 0; round < 3; round++) {
    axpy(n, 2, x, y);
    printf("%.0f\n", dot(n, x, y));
  }
  free(x);
  free(y);
}

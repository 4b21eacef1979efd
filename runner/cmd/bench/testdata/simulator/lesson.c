// A program of the size that a course sets: some hundred thousand steps.
#include <stdio.h>

enum { N = 32 };
static double a[N][N], b[N][N], c[N][N];

int main(void) {
  double trace = 0;
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++) a[i][j] = i + j, b[i][j] = i - j;
#pragma omp for reduction(+ : trace)
    for (int i = 0; i < N; i++) {
      for (int j = 0; j < N; j++)
        for (int k = 0; k < N; k++) c[i][j] += a[i][k] * b[k][j];
      trace += c[i][i];
    }
  }
  printf("%g\n", trace);
}

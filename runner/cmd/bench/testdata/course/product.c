#include <stdio.h>
#include <stdlib.h>

#define N 400

double **matrix(int seed) {
  double **rows = malloc(N * sizeof *rows);
  for (int i = 0; i < N; i++) {
    rows[i] = malloc(N * sizeof **rows);
    for (int j = 0; j < N; j++)
      rows[i][j] = seed * (i + j) % 7;
  }
  return rows;
}

int main(void) {
  double **a = matrix(1), **b = matrix(2), **c = matrix(0);
#pragma omp parallel for
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++)
      for (int k = 0; k < N; k++)
        c[i][j] += a[i][k] * b[k][j];
  printf("%g\n", c[N / 2][N / 3]);
}

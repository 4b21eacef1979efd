// Jacobi's iteration, on a grid whose size is read.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX 64
double u[MAX][MAX], next[MAX][MAX];

int main(void) {
  int n = atoi("40");
  double change = 0;
  for (int i = 0; i < n; i++) u[i][0] = next[i][0] = 100;
  for (int step = 0; step < 10; step++) {
    change = 0;
#pragma omp parallel for reduction(max : change)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++) {
        next[i][j] = 0.25 * (u[i - 1][j] + u[i + 1][j] + u[i][j - 1] + u[i][j + 1]);
        change = fmax(change, fabs(next[i][j] - u[i][j]));
      }
#pragma omp parallel for collapse(2)
    for (int i = 1; i < n - 1; i++)
      for (int j = 1; j < n - 1; j++) u[i][j] = next[i][j];
  }
  printf("%.6f\n", change);
}

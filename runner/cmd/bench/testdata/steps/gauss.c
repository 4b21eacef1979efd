// Gaussian elimination in an array with room to spare.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MAX 50

void solve(double a[MAX][MAX + 1], double x[], int n) {
  for (int k = 0; k < n; k++) {
    int pivot = k;
    for (int i = k + 1; i < n; i++)
      if (fabs(a[i][k]) > fabs(a[pivot][k])) pivot = i;
    for (int j = k; j <= n; j++) {
      double t = a[k][j];
      a[k][j] = a[pivot][j];
      a[pivot][j] = t;
    }
    for (int i = k + 1; i < n; i++) {
      double factor = a[i][k] / a[k][k];
      for (int j = k; j <= n; j++) a[i][j] -= factor * a[k][j];
    }
  }
  for (int i = n - 1; i >= 0; i--) {
    x[i] = a[i][n];
    for (int j = i + 1; j < n; j++) x[i] -= a[i][j] * x[j];
    x[i] /= a[i][i];
  }
}

int main(void) {
  static double a[MAX][MAX + 1], x[MAX];
  int n = atoi("40");
  for (int i = 0; i < n; i++)
    for (int j = 0; j <= n; j++) a[i][j] = (i == j) * 50 + (i * 3 + j * 7) % 11;
  solve(a, x, n);
  printf("%.5f\n", x[0]);
}

#include <stdio.h>

#define N 1000

double grids[2][N][N];

int main(void) {
  for (int j = 0; j < N; j++)
    grids[0][0][j] = grids[1][0][j] = 100;
  for (int step = 0; step < 40; step++) {
    double(*from)[N] = grids[step % 2], (*to)[N] = grids[1 - step % 2];
#pragma omp parallel for
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        to[i][j] = (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) / 4;
  }
  printf("%.9f\n", grids[0][3][N / 2]);
}

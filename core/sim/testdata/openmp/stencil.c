#include <stdio.h>
#include <stdlib.h>

enum { N = 37 };

int main(void) {
  float(*now)[N] = calloc(N, sizeof *now), (*next)[N] = calloc(N, sizeof *next);
  for (int j = 0; j < N; j++) now[0][j] = next[0][j] = 100;
#pragma omp parallel firstprivate(now, next)
  for (int sweep = 0; sweep < 10; sweep++) {
#pragma omp for
    for (int i = 1; i < N - 1; i++)
      for (int j = 1; j < N - 1; j++)
        next[i][j] = (now[i - 1][j] + now[i + 1][j] + now[i][j - 1] + now[i][j + 1]) / 4;
    float(*swap)[N] = now;
    now = next, next = swap;
  }
  for (int i = 0; i < 8; i++) printf("%2d %10.5f %g\n", i, now[i][N / 2], now[i][1]);
  free(now), free(next);
}

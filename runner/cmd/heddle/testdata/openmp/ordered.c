// ordered regions, and doacross loops in both spellings.
// clang: -fopenmp-version=52
#include <stdio.h>

static void regions(int n) {
#pragma omp parallel for ordered
  for (int i = 0; i < n; i++) {
#pragma omp ordered
    printf("%d ", i);
  }
#pragma omp parallel for ordered schedule(dynamic, 2)
  for (int i = n; i > 0; i--) {
    if (i % 3 == 0)
      continue;
#pragma omp ordered threads
    printf("%d ", i);
  }
#pragma omp parallel for ordered collapse(2) schedule(static, 1)
  for (int i = 0; i < 2; i++)
    for (int j = 0; j < 3; j++) {
#pragma omp ordered
      printf("%d%d ", i, j);
    }
#pragma omp parallel for ordered schedule(guided)
  for (int i = 0; i < 5; i++) {
#pragma omp ordered
    printf("%d ", i);
  }
  puts("");
}

static void doacross(int n) {
  int chain[20] = {1, 1}, grid[6][6];
#pragma omp parallel for ordered(1)
  for (int i = 2; i < 20; i++) {
#pragma omp ordered depend(sink : i - 1) depend(sink : i - 2)
    chain[i] = chain[i - 1] + chain[i - 2];
#pragma omp ordered depend(source)
  }
#pragma omp parallel for ordered(1) schedule(dynamic)
  for (int i = 16; i >= 0; i -= 2) {
#pragma omp ordered doacross(sink : i + 2)
    chain[i] += chain[i + 2];
#pragma omp ordered doacross(source :)
  }
#pragma omp parallel for ordered(1) schedule(static, 2)
  for (int i = 1; i < 20; i++) {
#pragma omp ordered doacross(sink : omp_cur_iteration - 1)
    chain[i] ^= chain[i - 1];
#pragma omp ordered doacross(source : omp_cur_iteration)
  }
  printf("%d %d\n", chain[0], chain[19]);
  for (int i = 0; i < 36; i++)
    grid[i / 6][i % 6] = 1;
#pragma omp parallel for ordered(2)
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
#pragma omp ordered doacross(sink : i - 1, j) doacross(sink : i, j - 1)
      grid[i][j] = grid[i - 1][j] + grid[i][j - 1];
#pragma omp ordered doacross(source :)
    }
#pragma omp parallel for ordered(2) collapse(2) schedule(static, 1)
  for (int i = 1; i < n; i++)
    for (int j = 1; j < n; j++) {
#pragma omp ordered depend(sink : i - 1, j - 1)
      grid[i][j] += grid[i - 1][j - 1];
#pragma omp ordered depend(source)
    }
  printf("%d\n", grid[n - 1][n - 1]);
}

int main(void) {
  regions(10);
  doacross(6);
}

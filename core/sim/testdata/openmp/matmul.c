#include <stdio.h>

enum { N = 21 };
static int a[N][N], b[N][N], c[N][N];

int main(void) {
#pragma omp parallel for collapse(2)
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) a[i][j] = i - 2 * j, b[i][j] = (i * j) % 7 - 3;
#pragma omp parallel for num_threads(3)
  for (int i = 0; i < N; i++)
    for (int k = 0; k < N; k++)
      for (int j = 0; j < N; j++) c[i][j] += a[i][k] * b[k][j];
  int least = 0;
  unsigned mix = 0;
#pragma omp parallel for reduction(min : least) reduction(^ : mix)
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) least = c[i][j] < least ? c[i][j] : least, mix ^= c[i][j] * 2654435761u;
  printf("least %+d, mix %#010x\n", least, mix);
}

// A sparse matrix times a vector, and a histogram of the result.
#include <stdio.h>

enum { N = 600, PER_ROW = 8 };
int start[N + 1], column[N * PER_ROW], bins[16];
double value[N * PER_ROW], x[N], y[N];

int main(void) {
  for (int i = 0; i < N; i++) {
    start[i + 1] = start[i] + 1 + i % PER_ROW;
    x[i] = i % 5;
    for (int k = start[i]; k < start[i + 1]; k++) {
      column[k] = k * 37 % N;
      value[k] = k % 3;
    }
  }
  for (int round = 0; round < 5; round++) {
#pragma omp parallel
    {
      int own[16] = {0};
#pragma omp for schedule(dynamic, 16)
      for (int i = 0; i < N; i++) {
        y[i] = 0;
        for (int k = start[i]; k < start[i + 1]; k++) y[i] += value[k] * x[column[k]];
        own[(int)y[i] % 16]++;
      }
#pragma omp critical
      for (int b = 0; b < 16; b++) bins[b] += own[b];
    }
  }
  printf("%d %d\n", bins[0], bins[7]);
}

// Floyd and Warshall's shortest paths between all pairs, with a parallel region for each stopover.
#include <stdio.h>

#define N 400

int distance[N][N];

int main(void) {
  unsigned state = 1;
  for (int i = 0; i < N; i++)
    for (int j = 0; j < N; j++) {
      state = state * 1664525 + 1013904223;
      distance[i][j] = i == j ? 0 : (state >> 8) % 1000 + 1;
    }
  for (int k = 0; k < N; k++) {
#pragma omp parallel for
    for (int i = 0; i < N; i++)
      for (int j = 0; j < N; j++)
        if (distance[i][k] + distance[k][j] < distance[i][j])
          distance[i][j] = distance[i][k] + distance[k][j];
  }
  printf("%d\n", distance[3][N - 1]);
}

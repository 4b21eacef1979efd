// Clusters points around their means.
#include <stdio.h>
#include <string.h>

enum { N = 400, K = 4, D = 3 };
double points[N][D], centres[K][D];
int cluster[N];

static double distance(const double *a, const double *b, int dimensions) {
  double sum = 0;
  for (int d = 0; d < dimensions; d++) sum += (a[d] - b[d]) * (a[d] - b[d]);
  return sum;
}

int main(void) {
  for (int i = 0; i < N; i++)
    for (int d = 0; d < D; d++) points[i][d] = (i * (d + 3) * 7919) % 101;
  memcpy(centres, points, sizeof centres);
  for (int round = 0; round < 5; round++) {
    double sums[K][D] = {0};
    int counts[K] = {0};
#pragma omp parallel for reduction(+ : sums, counts)
    for (int i = 0; i < N; i++) {
      int best = 0;
      for (int k = 1; k < K; k++)
        if (distance(points[i], centres[k], D) < distance(points[i], centres[best], D)) best = k;
      cluster[i] = best;
      counts[best]++;
      for (int d = 0; d < D; d++) sums[best][d] += points[i][d];
    }
    for (int k = 0; k < K; k++)
      for (int d = 0; d < D; d++)
        if (counts[k] > 0) centres[k][d] = sums[k][d] / counts[k];
  }
  printf("%.3f %d\n", centres[1][1], cluster[99]);
}

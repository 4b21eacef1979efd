#include <stdio.h>
#include <stdlib.h>

int main(void) {
  int n = 8;
  double *height = calloc(n, sizeof *height);
  double *slope = calloc(n, sizeof *slope);

  #pragma omp parallel for
  for (int i = 0; i < n; i++)
    slope[i] = height[i + 1] - height[i];

  printf("slope[0] = %g\n", slope[0]);
  free(slope);
  free(height);
  return 0;
}

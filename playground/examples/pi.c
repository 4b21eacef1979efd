#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int steps = argc > 1 ? atoi(argv[1]) : 10;
  double area = 0;

  #pragma omp parallel for schedule(runtime) reduction(+:area)
  for (int i = 0; i < steps; i++) {
    double x = (i + 0.5) / steps;
    area += 4 / (1 + x * x) / steps;
  }

  printf("with %d steps, pi is about %.6f\n", steps, area);
  return 0;
}

#include <stdio.h>

static long steps = 100000000;
double width;

int main(void) {
  double x, sum = 0;
  width = 1.0 / steps;
#pragma omp parallel for private(x) reduction(+ : sum)
  for (int i = 0; i < steps; i++) {
    x = (i + 0.5) * width;
    sum += 4.0 / (1.0 + x * x);
  }
  printf("%.9f\n", sum * width);
}

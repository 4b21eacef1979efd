#include <stdio.h>

int main(void) {
  const long steps = 20000;
  double width = 1.0 / steps, sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (long i = 0; i < steps; i++) {
    double x = (i + 0.5) * width;
    sum += 4 / (1 + x * x);
  }
  printf("pi is about %.9f\n", sum * width);
}

// Integrates and finds roots, through pointers to functions.
#include <stdio.h>

static double cubic(double x) { return x * x * x - 2 * x - 5; }
static double bell(double x) { return 1 / (1 + x * x); }

static double simpson(double (*f)(double), double a, double b, int n) {
  double h = (b - a) / n, sum = f(a) + f(b);
  for (int i = 1; i < n; i++) sum += (i % 2 == 1 ? 4 : 2) * f(a + i * h);
  return sum * h / 3;
}

static double bisect(double (*f)(double), double low, double high, double target) {
  while (high - low > 1e-9) {
    double middle = (low + high) / 2;
    if ((f(low) - target) * (f(middle) - target) <= 0) high = middle;
    else low = middle;
  }
  return low;
}

int main(void) {
  double roots = 0;
  for (int t = 0; t < 100; t++) roots += bisect(cubic, 2, 10, t);
  printf("%.6f %.6f %.6f\n", simpson(bell, 0, 1, 3000), simpson(cubic, 0, 2, 3000), roots);
}

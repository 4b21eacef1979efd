#include <float.h>
#include <math.h>
#include <stdio.h>

static volatile long double inputs[] = {0, -0.0, 1, -2.5, 1 / 3.0L, 1e10L / 7, 3e-320L, 1e-4945L, LDBL_MAX, INFINITY};
enum { COUNT = sizeof inputs / sizeof *inputs };

#define EXERCISE(T)                                                                             \
  for (int i = 0; i < COUNT; i++) {                                                             \
    T x = inputs[i];                                                                            \
    printf("%s %d %d %d %d", #T, fpclassify(x), !!isnan(x - x), !!signbit(-x), isfinite(x) != 0); \
    if (x > -1e10 && x < 1e10) printf(" %d %ld %lu", (int)x, (long)(x * 3), (unsigned long)(x * x)); \
    for (int j = 2; j < COUNT - 1; j++) {                                                       \
      T y = inputs[j];                                                                          \
      T results[] = {x + y, x - y, x * y, x / y};                                               \
      for (int k = 0; k < 4; k++) printf(" %.21Lg", results[k] == results[k] ? (long double)results[k] : 42); \
      printf(" %d%d%d%d", x < y, x >= y, x != y, x == y);                                       \
    }                                                                                           \
    putchar('\n');                                                                              \
  }

int main(void) {
  EXERCISE(float)
  EXERCISE(double)
  EXERCISE(long double)
  volatile double zero = 0, large = 1e30;
  volatile unsigned long most = -1;
  printf("%f %d %g %g %Lf\n", zero / zero, (int)(large / 1e25), (double)most, (float)most, (long double)most);
  printf("%.17g %g %g\n", sqrt(zero + 2), fabs(zero - 3), copysign(large, -zero));
}

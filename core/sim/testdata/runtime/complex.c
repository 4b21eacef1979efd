#include <errno.h>
#include <stdio.h>
#include <tgmath.h>

#define SHOW(f) do { \
    double complex w = f(z); \
    long double complex wide = f((long double complex)z); \
    float complex narrow = f((float complex)z); \
    printf(#f "(%g, %g): %.12g %.12g, %.14Lg %.14Lg, %.3g\n", creal(z), cimag(z), creal(w), cimag(w), creal(wide), \
           cimag(wide), fabs(narrow)); \
  } while (0)
#define RANGE(call) do { errno = 0; double result = call; printf(#call ": %g %d\n", result, errno); } while (0)

int main(void) {
  static volatile double parts[] = {0.0, -0.0, 0.4, -0.7, 2.5, -3, 50};
  for (int i = 0; i < 49; i++) {
    double complex z = __builtin_complex((double)parts[i / 7], (double)parts[i % 7]);
    SHOW(sin); SHOW(cos); SHOW(tan); SHOW(sinh); SHOW(cosh); SHOW(tanh); SHOW(cproj); SHOW(conj);
    SHOW(asin); SHOW(acos); SHOW(atan); SHOW(asinh); SHOW(acosh); SHOW(atanh); SHOW(sqrt); SHOW(exp);
    int quotient = 0;
    if (cimag(z) != 0) printf("%g", remquo(creal(z) * 7, cimag(z), &quotient)), printf(" %d\n", quotient);
    printf("%La\n", nextafter((long double)creal(z), cimag(z)));
  }
  volatile double large = 2000;
  volatile float medium = 200;
  RANGE(exp(-large)); RANGE(exp(medium)); RANGE(exp(-medium)); RANGE(pow(0.1, large)); RANGE(log(large / large));
  RANGE(ldexp(large, 2000)); RANGE(ilogb(large - large));
  static volatile long double near[] = {1 - 0x1p-64L, 1 + 0x1p-63L, -8 + 0x1p-61L, 3 - 0x1p-62L};
  for (int i = 0; i < 4; i++) {
    int exponent;
    long double fraction = frexp(near[i], &exponent);
    printf("%La %d %d %Lg\n", fraction, exponent, ilogb(near[i]), logb(near[i]));
  }
  printf("%zu %zu %zu\n", sizeof sqrt(1), sizeof pow(medium, medium), sizeof pow(medium, 2));
}

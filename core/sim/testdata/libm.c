// Prints a name and the bits of a result on each line, for arguments of every size.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define UNARY(F) F(exp) F(exp2) F(expm1) F(log) F(log2) F(log10) F(log1p) F(cbrt) F(sqrt) F(sin) F(cos) F(tan) F(asin) F(acos) \
  F(atan) F(sinh) F(cosh) F(tanh) F(asinh) F(acosh) F(atanh) F(erf) F(erfc) F(tgamma) F(lgamma) F(floor) F(ceil) F(round) F(rint) F(trunc)
#define BINARY(F) F(pow) F(atan2) F(hypot) F(fmod) F(remainder) F(fdim)

static void show(const char *name, double x, double y, double result) {
  long bits = 0;
  if (!isnan(result))
    memcpy(&bits, &result, sizeof bits);
  printf("%s(%a,%a) %ld\n", name, x, y, bits);
}

// The reference is computed in long double, since glibc's double is itself a few ulps out for some functions.
#ifdef REFERENCE
#define CALL(f) f##l
#else
#define CALL(f) f
#endif
#define ONE(f) show(#f, x, 0, CALL(f)(x));
#define TWO(f) show(#f, x, y, CALL(f)(x, y));

static double any(int i) {
  static const int spreads[] = {2, 4, 10, 60, 1000};
  int spread = spreads[i % 5];
  double fraction = drand48() + lrand48() * 0x1p-70;
  return ldexp(lrand48() % 4 ? fraction : -fraction, lrand48() % (2 * spread) - spread + 1);
}

int main(void) {
  static const double edges[] = {0.0, -0.0, 1, -1, 2, -2, 0.5, 3, 10, 1000, -2.5, INFINITY, -INFINITY, NAN, 0x1p-1074, 0x1.fffffffffffffp1023};
  enum { EDGES = sizeof edges / sizeof *edges };
  srand48(1);
  for (int i = 0; i < EDGES * EDGES + 1000; i++) {
    double x = i < EDGES * EDGES ? edges[i % EDGES] : any(i);
    double y = i < EDGES * EDGES ? edges[i / EDGES] : any(i / 5);
    UNARY(ONE) BINARY(TWO)
  }
}

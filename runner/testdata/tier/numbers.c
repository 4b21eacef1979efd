// Compiled code has ways of its own to many functions of math.h. They must give the library's bits, and its errno.
#include <complex.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)
#define PI 3.141592653589793

double edges[] = {0,      -0.0,     1,      -1,      2,      -3,       0.5,       0.75, 1.5,    10,     PI / 2,
                  PI,     355,      1e-9,   1e-200,  0x1p19, 5e5,      88.8,      -104, 699.99, 709.79, -745.2,
                  0x1p53, 4.9e-324, 1e-308, 1.7e308, 1e22,   INFINITY, -INFINITY, NAN,  -2.5, 0x1.fffffffffffffp-2};
unsigned long hash, state = 1;

void mix(double x) {
  union {
    double x;
    unsigned long bits;
  } word = {x};
  hash = (hash ^ word.bits) * 0x100000001b3 + (hash >> 29);
}

void apply(double x, double y) {
  mix(sin(x)), mix(cos(x)), mix(exp(x)), mix(log(x)), mix(pow(x, y));
  mix(sinf(x)), mix(cosf(x)), mix(expf(x)), mix(logf(x)), mix(powf(x, y));
  mix(errno);
  errno = 0;
}

void apply_others(double x, double y) {
  mix(tan(x)), mix(asin(x)), mix(acos(x)), mix(atan(x)), mix(atan2(y, x)), mix(tanh(x)), mix(exp2(x)), mix(log2(x));
  mix(errno);
  errno = 0;
  mix(tanf(x)), mix(asinf(x)), mix(acosf(x)), mix(atanf(x)), mix(atan2f(y, x)), mix(tanhf(x)), mix(exp2f(x));
  mix(log2f(x)), mix(log10(x)), mix(log10f(x)), mix(hypot(x, y)), mix(hypotf(x, y)), mix(cabs(x + y * I));
  mix(errno);
  errno = 0;
  mix(round(x)), mix(lround(x)), mix(lrint(x)), mix(copysign(x, y)), mix(fmod(x, y)), mix(fma(x, y, -x * y));
  mix(roundf(x)), mix(llroundf(x)), mix(llrintf(x)), mix(copysignf(x, y)), mix(fmodf(x, y)), mix(fmaf(x, y, x));
  mix(fma(x, 0.5, y)), mix(fma(x, y, 1)), mix(errno);
  errno = 0;
}

// It is from 0 up to 1.
double draw(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return (state >> 11) * 0x1p-53;
}

int main(int argc, char **argv) {
  int rounds = argc > 2 ? atoi(argv[2]) : 1500;
  switch (atoi(argv[1])) {
  case 0: // none
    for (int i = 0; i < COUNT(edges); i++)
      for (int j = 0; j < COUNT(edges); j++)
        apply(edges[i], edges[j]), apply_others(edges[i], edges[j]);
    break;
  case 1: // none
    for (int i = 0; i < rounds; i++) {
      apply(draw() * 8, draw() * 20 - 10);
      apply(draw() * 1400 - 700, i % 9 - 4);
      apply(ldexp(draw(), i % 80 - 60), draw());
      // Near 1 a logarithm is small, and near a multiple of a right angle a sine or a cosine is.
      apply(1 + ldexp(draw() - 0.5, -(i % 50)), ldexp(draw(), i % 50));
      apply(i % 300000 * (PI / 2) + ldexp(draw() - 0.5, -(i % 45)), 3);
    }
    break;
  case 2: // none
    for (int i = 0; i < rounds / 3; i++) {
      apply_others(draw() * 2 - 1, draw() * 20 - 10);
      apply_others(draw() * 100 - 50, i % 9 - 4);
      apply_others(ldexp(draw(), i % 70 - 35), draw());
      apply_others(1 - ldexp(draw(), -(i % 50)), ldexp(draw(), i % 50));
      apply_others(i % 300000 * (PI / 2) + ldexp(draw() - 0.5, -(i % 45)), PI / 2);
      apply_others(i * 0.1, 0.1);
      apply(ldexp(draw(), 19 + i % 15), 1);
    }
    break;
  }
  printf("%lx\n", hash);
}

// Fractions and complex numbers as small structs.
#include <stdio.h>
#include <stdlib.h>

typedef struct { int top, bottom; } Fraction;
typedef struct { float re, im; } Complex;

static int gcd(int a, int b) {
  while (b != 0) {
    int rest = a % b;
    a = b;
    b = rest;
  }
  return abs(a);
}

Fraction reduce(Fraction f) {
  int g = gcd(f.top, f.bottom);
  f.top /= g;
  f.bottom /= g;
  return f;
}

Fraction plus(Fraction a, Fraction b) {
  return reduce((Fraction){a.top * b.bottom + b.top * a.bottom, a.bottom * b.bottom});
}

Complex times(Complex a, Complex b) { return (Complex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re}; }

int main(void) {
  long sum = 0;
  for (int i = 1; i < 50; i++)
    for (int j = 1; j < 50; j++) sum += plus((Fraction){1, i}, (Fraction){i, j}).bottom;
  Complex z = {1, 0}, turn = {0.6f, 0.8f};
  for (int i = 0; i < 3000; i++) z = times(z, turn);
  printf("%ld %.2f\n", sum, z.re);
}

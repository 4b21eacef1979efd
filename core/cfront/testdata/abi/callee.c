#include "shapes.h"

Large gather(Small s, Floats f, Mixed m, Either e, Large l, Extended x, Pair first, Pair second, signed char last) {
  return (Large){{s.c + s.s + f.z + m.d + m.i, e.i + l.a[2] + x.x, first.b * second.a + second.b + last}};
}

Floats scale(Floats f, _Complex float by) { return (Floats){f.x * __real__ by, f.y * __imag__ by, f.z}; }

Mixed mix(long double x, __int128 n) { return (Mixed){x, n >> 64}; }

Extended sum(int count, ...) {
  va_list args;
  Extended total = {0};
  va_start(args, count);
  while (count--) {
    Mixed m = va_arg(args, Mixed);
    total.x += m.d * m.i + va_arg(args, Large).a[1];
    total.x += va_arg(args, long double);
  }
  va_end(args);
  return total;
}

double sum_list(int count, va_list args) { return count ? va_arg(args, double) + sum_list(count - 1, args) : 0; }

#include "shapes.h"
#include <stdio.h>

static double forward(int count, ...) {
  va_list args;
  va_start(args, count);
  return sum_list(count, args);
}

int main(void) {
  Large l = {{1, 2, 3}};
  Mixed m = mix(2.5L, (__int128)4 << 64);
  Floats f = scale((Floats){1, 2, 3}, __builtin_complex(2.f, 3.f));
  Large g = gather((Small){1, 2}, f, m, (Either){.i = 5}, l, (Extended){6}, (Pair){7, 8}, (Pair){9, 10}, -11);
  printf("%g %g %ld %ld %ld\n", f.x, f.y, g.a[0], g.a[1], g.a[2]);
  printf("%Lg\n", sum(6, m, l, 1.L, m, l, 2.L, m, l, 3.L, m, l, 4.L, m, l, 5.L, m, l, 6.L).x);
  printf("%g\n", forward(10, 1., 2., 3., 4., 5., 6., 7., 8., 9., 10.));
}

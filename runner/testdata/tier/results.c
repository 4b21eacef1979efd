// Small structs are returned in several registers.
#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct mixed {
  double weight;
  int count;
};

struct floats {
  float x, y, z;
};

struct mixed grow(struct mixed m, int by) { return (struct mixed){m.weight * 1.5, m.count + by}; }

struct floats turn(struct floats f) { return (struct floats){f.y, f.z, -f.x}; }

__int128 square(long n) { return (__int128)n * n; }

double complex step(double complex z, double complex c) { return z * z + c; }

int main(int argc, char **argv) {
  struct mixed m = {1, 0};
  struct floats f = {1, 2, 3};
  double complex z = 0;
  int by = 1;
  switch (atoi(argv[1])) {
  case 0: // none
    break;
  case 1: // undefined-behavior
    by = 1 << 26;
    break;
  case 2: // none
    z = __builtin_complex((double)INFINITY, (double)INFINITY);
    break;
  }
  for (int i = 0; i < 50; i++) {
    m = grow(m, by);
    f = turn(f);
    z = step(z, -0.4 + 0.3 * I);
    printf("%g %d %g %g %a %a %ld\n", m.weight, m.count, f.x, f.z, creal(z), cimag(z), (long)(square(3l << i) >> 64));
  }
  return 0;
}

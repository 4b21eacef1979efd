#include <stdio.h>

#define POINTS 1000
#define TURNS 1000

struct point {
  double re, im;
};

int outside;

void test(struct point c) {
  struct point z = c;
  for (int turn = 0; turn < TURNS; turn++) {
    double re = z.re * z.re - z.im * z.im + c.re;
    z.im = 2 * z.re * z.im + c.im;
    z.re = re;
    if (z.re * z.re + z.im * z.im > 4) {
#pragma omp atomic
      outside++;
      break;
    }
  }
}

int main(void) {
  struct point c;
#pragma omp parallel for private(c)
  for (int i = 0; i < POINTS; i++) {
    for (int j = 0; j < POINTS; j++) {
      c.re = -2 + 2.5 * i / POINTS + 1e-5;
      c.im = 1.125 * j / POINTS + 1e-5;
      test(c);
    }
  }
  printf("%.8f\n", 2 * 2.5 * 1.125 * (POINTS * POINTS - outside) / (POINTS * POINTS));
}

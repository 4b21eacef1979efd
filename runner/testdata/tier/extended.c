// Compiled code works out long doubles as integers. It must round as the general path does.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define COUNT(array) (int)(sizeof array / sizeof *array)
typedef unsigned long word;
typedef union {
  long double x;
  struct {
    word significand;
    unsigned short head;
  };
} parts;

long double edges[] = {0,        -0.0,     1,       -1,      3,       0.1L,          0x1p-64L, 0x1p-65L, 1 - 0x1p-64L,
                       LDBL_MAX, LDBL_MIN, DBL_MAX, DBL_MIN, 0x1p1024L - 0x1p960L, LDBL_MIN / 4, INFINITY, NAN};
word hash, state = 1;

void mix(word bits) { hash = (hash ^ bits) * 0x100000001b3 + (hash >> 29); }

void mix_number(long double x) {
  parts p = {x};
  mix(p.significand), mix(p.head);
}

word draw(void) {
  state = state * 6364136223846793005 + 1442695040888963407;
  return state ^ state >> 32;
}

// Long runs of equal bits make ties, carries and cancellation.
long double draw_number(int spread) {
  parts p;
  word run = -1ul << draw() % 64, noise = draw() >> draw() % 64;
  word shapes[] = {draw(), run, ~run, draw() & run, noise, ~noise};
  p.significand = shapes[draw() % COUNT(shapes)] | 1ul << 63;
  p.head = (16383 - spread + draw() % (2 * spread + 1)) | (draw() & 1) << 15;
  return p.x;
}

void compute(long double x, long double y, word n) {
  double rounded = x;
  mix_number(x + y), mix_number(x - y), mix_number(x * y), mix_number(x / y);
  mix(x < y), mix(x <= y), mix(x == y), mix(x != y), mix(x > y), mix(!(x >= y));
  mix_number(rounded), mix_number((float)rounded), mix_number(n), mix_number((long)n), mix_number((short)n);
}

int main(int argc, char **argv) {
  int spreads[] = {0, 1, 40, 70, 1100, 16382};
  switch (atoi(argv[1])) {
  case 0: // none
    for (int i = 0; i < COUNT(edges); i++)
      for (int j = 0; j < COUNT(edges); j++)
        compute(edges[i], edges[j], (word)i << 63 | j % 2);
    break;
  case 1: // none
    for (int i = argc > 2 ? atoi(argv[2]) : 3000; i > 0; i--) {
      long double x = draw_number(spreads[i % COUNT(spreads)]);
      long double y = draw_number(spreads[i % COUNT(spreads)]);
      compute(x, y, draw());
    }
    break;
  }
  printf("%lx\n", hash);
}

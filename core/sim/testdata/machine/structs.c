// Small locals live in registers, a word in each, unless something needs their memory.
#include <stdio.h>

typedef struct { double re, im; } number;
struct padded { char tag; long value; float pair[2]; };
union punned { double real; long bits; int halves[2]; };

static number times(number a, number b) {
  number product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  return product;
}

static void swaps(void) {
  number a = {1, 2}, b = {3, 4}, spare;
  for (int i = 0; i < 3; i++) {
    double before = a.re;
    spare = a, a = b, b = spare;
    a.im += before;
  }
  printf("%g %g %g %g\n", a.re, a.im, b.re, b.im);
}

static void clears(int n) {
  while (n--) {
    struct padded p = {0}, q;
    p.value += n, p.pair[1] -= 0.5f, p.tag--;
    q = p;
    printf("%d %ld %g %g\n", q.tag, q.value, q.pair[0], q.pair[1]);
  }
}

static void escapes(int i) {
  static number kept;
  number a = {5, 6}, b = a, c = b;
  kept = c;
  int fixed[3] = {0}, indexed[3] = {0};
  fixed[2] = indexed[i] = 7;
  union punned whole, parts;
  whole.real = parts.real = kept.im;
  printf("%d %d %lx %x\n", fixed[2], indexed[1], whole.bits, parts.halves[1]);
}

int main(void) {
  number z = {1, 1};
  for (int i = 0; i < 3; i++) z = times(z, z);
  printf("%g %g\n", z.re, z.im);
  swaps(), clears(2), escapes(1);
}

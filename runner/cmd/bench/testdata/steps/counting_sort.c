// Sorts by digits, with counts and their running sums.
#include <stdio.h>

enum { N = 3000 };
unsigned a[N], out[N];

static void byDigit(int shift) {
  int count[256] = {0};
  for (int i = 0; i < N; i++) count[a[i] >> shift & 255]++;
  for (int i = 1; i < 256; i++) count[i] += count[i - 1];
  for (int i = N - 1; i >= 0; i--) out[--count[a[i] >> shift & 255]] = a[i];
  for (int i = 0; i < N; i++) a[i] = out[i];
}

int main(void) {
  a[0] = 1;
  for (int i = 1; i < N; i++) a[i] = a[i - 1] * 1664525u + 1013904223u;
  for (int shift = 0; shift < 32; shift += 8) byDigit(shift);
  printf("%u %u\n", a[1], a[N - 1]);
}

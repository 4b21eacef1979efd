#include <stdio.h>
static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int g = 0, out[9];
#pragma omp parallel for
  for (int i = 1; i < 9; i++) { g = gcd(g, other ? 720 / i : 6); out[i] = g; }
  printf("%d\n", out[4]);

}

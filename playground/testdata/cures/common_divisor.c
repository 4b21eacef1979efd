#include <stdio.h>
#define N 32
static int gcd(int a, int b) { while (b != 0) { int t = b; b = a % b; a = t; } return a; }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int g = 0;
#pragma omp parallel for
  for (int i = 0; i < N; i++) g = gcd(g, (other ? 10 : 6) * (i + 4));
  printf("%d\n", g);
}

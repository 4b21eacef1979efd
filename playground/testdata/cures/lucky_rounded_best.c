#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  double a[N]; float best = 0; int at = -1;
  for (int i = 0; i < N; i++) a[i] = other ? 0.7 : i * 5 % 31;
#pragma omp parallel for
  for (int i = 0; i < N; i++) if (a[i] > best) { best = a[i]; at = i; }
  printf("%g %d\n", best, at);
}

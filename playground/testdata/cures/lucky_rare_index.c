#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int a[N], best = -1, at = -1;
  for (int i = 0; i < N; i++) a[i] = other ? (i == 2 ? 99 : i * 2) : i * 2;
#pragma omp parallel for
  for (int i = 0; i < N; i++) if (a[i] > best) { best = a[i]; if (a[i] % 2 == 0) at = i; }
  printf("%d %d\n", best, at);
}

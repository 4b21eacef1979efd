#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  long a[N]; int best = 0;
  for (int i = 0; i < N; i++) a[i] = other && i == 5 ? 4294967297L : (other ? 90 - i : i * 7 % 50);
#pragma omp parallel for
  for (int i = 0; i < N; i++) if (a[i] > best) best = a[i];
  printf("%d\n", best);
}

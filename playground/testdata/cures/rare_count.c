#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  long sum = 0, bad = 0; int n = N;
#pragma omp parallel for
  for (int i = 0; i < n; i++) { int x = other ? -i : i; sum += x; if (x < 0) bad++; }
  printf("%ld %ld\n", sum, bad);
}

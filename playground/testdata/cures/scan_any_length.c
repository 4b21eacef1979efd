#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int n = other ? 0 : N; int out[N] = {0}; int sum = 0;
#pragma omp parallel for
  for (int i = 0; i < n; i++) {
    sum += i;
    out[i] = sum;
  }
  printf("%d %d\n", sum, out[9]);
}

#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int sum = 0, at = -1;
#pragma omp parallel for
  for (int i = 0; i < N; i++) { int x = i * 3; sum += x; if (x == 30 + other) at = i; }
  printf("%d %d\n", sum, at);
}

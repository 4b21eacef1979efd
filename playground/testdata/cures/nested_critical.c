#include <stdio.h>
#define N 32
int warnings;
static int weight(int x) {
  if (x < 0) {
#pragma omp critical
    warnings++;
  }
  return x * x;
}
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int sum = 0;
#pragma omp parallel for
  for (int i = 0; i < N; i++) sum += weight(other ? i - 3 : i);
  printf("%d %d\n", sum, warnings);
}

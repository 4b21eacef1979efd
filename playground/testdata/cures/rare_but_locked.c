#include <stdio.h>
#define N 32
int errors;
static void note(void) { errors++; }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int sum = 0;
#pragma omp parallel for
  for (int i = 0; i < N; i++) {
    sum += i;
    if (i % 5 == other) {
#pragma omp critical
      note();
    }
  }
  printf("%d %d\n", sum, errors);
}

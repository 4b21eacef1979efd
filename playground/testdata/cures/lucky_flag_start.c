#include <stdio.h>
#define N 32
int status;
static void load(int other) { if (other) status = 2; }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  status = 0;
  load(other);
#pragma omp parallel for
  for (int i = 0; i < N; i++) if (!other && i % 5 == 0) status = 1;
  printf("%d\n", status);
}

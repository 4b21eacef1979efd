#include <stdio.h>
#define N 32
int error;
static void validate(int x) { if (x < 0) error = 1; }
static int score(int x) { error = 0; validate(x); return error ? 0 : x; }
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int out[N];
#pragma omp parallel for
  for (int i = 0; i < N; i++) out[i] = score(other ? i - 9 : i);
  int s = 0; for (int i = 0; i < N; i++) s += out[i];
  printf("%d\n", s);
}

#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  unsigned p = 1, m = other ? 1000000007 : 1009;
#pragma omp parallel for schedule(static, 1)
  for (int i = 1; i < N; i++) p = p * (i + 100) % m;
  printf("%u\n", p);
}

#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int a[N], b[N], c[N];
#pragma omp parallel
  {
#pragma omp for nowait
    for (int i = 0; i < N; i++) a[i] = i + 1;
#pragma omp for nowait
    for (int i = 0; i < N; i++) b[i] = other ? a[N - 1 - i] : 2;
#pragma omp for
    for (int i = 0; i < N; i++) c[i] = a[(i + 9) % N];
  }
  printf("%d %d\n", b[1], c[30]);

}

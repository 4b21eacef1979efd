#include <omp.h>
#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int a[N], negative = 0;
  for (int i = 0; i < N; i++) a[i] = other ? i - 3 : -1;
#pragma omp parallel num_threads(4)
  {
    int id = omp_get_thread_num(), size = N / omp_get_num_threads();
    int first = id * size;
    for (int i = first; i < first + size; i++) {
      if (a[i] < 0) {
        negative = 7;
      }
    }
  }
  printf("%d\n", negative);
}

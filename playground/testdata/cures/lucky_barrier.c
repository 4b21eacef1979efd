#include <omp.h>
#include <stdio.h>
#define N 32

int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int n = other ? 30 : 32; int a[N] = {0}, b[N] = {0};
#pragma omp parallel num_threads(4)
  {
    int id = omp_get_thread_num();
    for (int i = id; i < n; i += omp_get_num_threads()) {
      a[i] = i * i;
      b[i] = a[i - i % 2];
    }
  }
  int s = 0; for (int i = 0; i < N; i++) s += b[i];
  printf("%d\n", s);
}

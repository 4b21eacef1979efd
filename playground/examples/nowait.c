#include <stdio.h>

#define N 16
int square[N], reversed[N];

int main(void) {
  #pragma omp parallel
  {
    #pragma omp for nowait
    for (int i = 0; i < N; i++)
      square[i] = i * i;

    #pragma omp for
    for (int i = 0; i < N; i++)
      reversed[i] = square[N - 1 - i];
  }
  printf("reversed[0] = %d\n", reversed[0]);
  return 0;
}

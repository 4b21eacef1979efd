#include <stdio.h>

int main(void) {
  int scale = 10, a[4];

  #pragma omp parallel for private(scale)
  for (int i = 0; i < 4; i++)
    a[i] = scale * i;

  printf("a[3] = %d\n", a[3]);
  return 0;
}

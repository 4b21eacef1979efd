#include <stdio.h>

int main(void) {
  int a[8] = {1, 2, 3, 4, 5, 6, 7, 8};
  int swap;

  #pragma omp parallel for
  for (int i = 0; i < 4; i++) {
    swap = a[i];
    a[i] = a[7 - i];
    a[7 - i] = swap;
  }

  for (int i = 0; i < 8; i++)
    printf("%d%c", a[i], i < 7 ? ' ' : '\n');
  return 0;
}

#include <stdio.h>

int main(void) {
  int pairs[4] = {0};

  #pragma omp parallel for schedule(static)
  for (int i = 0; i < 8; i++) {
    #pragma omp atomic
    pairs[i / 2] += i;
  }

  printf("%d %d %d %d\n", pairs[0], pairs[1], pairs[2], pairs[3]);
  return 0;
}

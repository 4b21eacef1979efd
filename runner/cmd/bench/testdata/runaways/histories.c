// Threads fill large arrays without end, and each element gets a history of its own.
#include <omp.h>
#include <stdlib.h>

int main(void) {
#pragma omp parallel num_threads(16)
  for (;;) {
    long *array = malloc(1 << 20);
    for (int i = 0; i < 1 << 17; i += 4) {
#pragma omp flush
      array[i] = array[i + 1] = array[i + 2] = array[i + 3] = i;
    }
  }
}

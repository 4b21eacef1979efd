#include <omp.h>
#include <stdio.h>

static int counter = 10;
#pragma omp threadprivate(counter)

int main(void) {
  int seen[4];
  for (int round = 0; round < 3; round++) {
#pragma omp parallel num_threads(4)
    seen[omp_get_thread_num()] = counter += omp_get_thread_num() + 1;
  }
  for (int i = 0; i < 4; i++) printf("%d%c", seen[i], i < 3 ? ' ' : '\n');
}

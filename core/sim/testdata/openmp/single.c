#include <omp.h>
#include <stdio.h>

int main(void) {
  int slots[64], size = 0, sums[64];
#pragma omp parallel
  {
    int me = omp_get_thread_num();
#pragma omp single
    size = omp_get_num_threads();
    slots[me] = me * me + size;
#pragma omp barrier
    sums[me] = slots[me] + slots[(me + 1) % size];
#pragma omp barrier
#pragma omp master
    for (int i = 0; i < size; i++) printf("thread %d has %d\n", i, sums[i]);
  }
  printf("in parallel: %d, of %d\n", omp_in_parallel(), omp_get_max_threads());
}

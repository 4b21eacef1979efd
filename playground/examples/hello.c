#include <omp.h>
#include <stdio.h>

int main(void) {
  #pragma omp parallel
  {
    int me = omp_get_thread_num();
    printf("hello from thread %d of %d\n", me, omp_get_num_threads());

    #pragma omp barrier
    #pragma omp single
    printf("everyone has spoken\n");
  }
  return 0;
}

#include <omp.h>
#include <stdio.h>

int main(void) {
  #pragma omp parallel
  {
    if (omp_get_thread_num() % 2 == 0) {
      printf("an even thread waits\n");
      #pragma omp barrier
    }
  }
  return 0;
}

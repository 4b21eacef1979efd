#include <omp.h>
#include <stdio.h>

int main(void) {
  char takers[4] = "";
#pragma omp parallel num_threads(2)
#pragma omp sections
  {
    takers[0] = '0' + omp_get_thread_num();
#pragma omp section
    takers[1] = '0' + omp_get_thread_num();
  }
  printf("%s", takers);
}

//= executions: 2
//= outcome: "01"
//= outcome: "10"

#include <omp.h>
#include <stdio.h>

int main(void) {
  char takers[4] = "";
#pragma omp parallel num_threads(3)
#pragma omp single
  takers[0] = '0' + omp_get_thread_num();
  printf("%s", takers);
}

//= executions: 3
//= outcome: "0"
//= outcome: "1"
//= outcome: "2"

#include <omp.h>
#include <stdio.h>

int main(void) {
  char takers[4] = "";
#pragma omp parallel num_threads(2)
#pragma omp master
  for (int i = 0; i < 2; i++)
#pragma omp task
    takers[i] = '0' + omp_get_thread_num();
  printf("%s", takers);
}

//= executions: 22
//= outcome: "00"
//= outcome: "01"
//= outcome: "10"
//= outcome: "11"

#include <omp.h>
#include <stdio.h>

int main(void) {
  char takers[4] = "";
#pragma omp parallel num_threads(2)
#pragma omp for schedule(dynamic)
  for (int i = 0; i < 3; i++)
    takers[i] = '0' + omp_get_thread_num();
  printf("%s", takers);
}

//= executions: 8
//= outcome: "000"
//= outcome: "001"
//= outcome: "010"
//= outcome: "011"
//= outcome: "100"
//= outcome: "101"
//= outcome: "110"
//= outcome: "111"

#include <omp.h>
#include <stdio.h>

int flag[2], seen[2];

int main(void) {
#pragma omp parallel num_threads(2)
  {
    int me = omp_get_thread_num();
#pragma omp atomic write relaxed
    flag[me] = 1;
#pragma omp flush acq_rel
#pragma omp atomic read relaxed
    seen[me] = flag[1 - me];
  }
  printf("%d %d", seen[0], seen[1]);
}

//= executions: 4
//= weak: "0 0"
//= outcome: "0 1"
//= outcome: "1 0"
//= outcome: "1 1"

#include <omp.h>
#include <stdio.h>

int flag[2], seen[2];

int main(void) {
#pragma omp parallel num_threads(2)
  {
    int me = omp_get_thread_num();
#pragma omp atomic write seq_cst
    flag[me] = 1;
#pragma omp atomic read seq_cst
    seen[me] = flag[1 - me];
  }
  printf("%d %d", seen[0], seen[1]);
}

//= executions: 3
//= outcome: "0 1"
//= outcome: "1 0"
//= outcome: "1 1"

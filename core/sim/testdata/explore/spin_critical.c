#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

int flag, data;

int main(void) {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) {
    data = 7;
#pragma omp critical
    flag = 1;
  } else {
    for (int seen = 0; !seen;) {
#pragma omp critical
      seen = flag;
    }
    printf("%d", data);
  }
}

//= executions: 1
//= outcome: "7"

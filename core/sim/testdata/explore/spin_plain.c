#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

int flag, data;

int main(void) {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) {
    data = 7;
    flag = 1;
  } else {
    while (!flag) {
#pragma omp flush
    }
    printf("%d", data);
  }
}

//= executions: 1
//= outcome: "7"
//= data-race at line 11
//= data-race at line 16

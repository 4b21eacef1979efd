#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

atomic_int flag;
int data;

int main(void) {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 1) {
    data = 7;
    flag = 1;
  } else {
    for (int turns = 0; !flag; turns++) {
    }
    printf("%d", data);
  }
}

//= executions: 1
//= outcome: "7"

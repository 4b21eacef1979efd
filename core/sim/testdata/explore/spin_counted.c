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
    int turns = 0;
    while (!flag)
      turns++;
    printf("%d", turns >= 0 ? data : 0);
  }
}

//= incomplete
//= outcome: "7"

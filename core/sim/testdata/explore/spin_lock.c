#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

atomic_flag lock;
int order;

int main(void) {
#pragma omp parallel num_threads(3)
  {
    while (atomic_flag_test_and_set_explicit(&lock, memory_order_acquire)) {
    }
    order = 10 * order + omp_get_thread_num() + 1;
    atomic_flag_clear_explicit(&lock, memory_order_release);
  }
  printf("%d", order);
}

//= executions: 6
//= outcome: "123"
//= outcome: "132"
//= outcome: "213"
//= outcome: "231"
//= outcome: "312"
//= outcome: "321"

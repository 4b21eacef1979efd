#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

atomic_int cell[2];
int saw_own_first[2];

int main(void) {
#pragma omp parallel num_threads(4)
  {
    int me = omp_get_thread_num() % 2;
    if (omp_get_thread_num() < 2) {
      atomic_store_explicit(&cell[me], 1, memory_order_release);
    } else {
      int own = atomic_load_explicit(&cell[me], memory_order_acquire);
      saw_own_first[me] = own > atomic_load_explicit(&cell[1 - me], memory_order_acquire);
    }
  }
  printf(saw_own_first[0] && saw_own_first[1] ? "disagree" : "agree");
}

//= executions: 16
//= outcome: "agree"
//= weak: "disagree"

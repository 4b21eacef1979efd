#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

#define LOAD(x) atomic_load_explicit(&x, memory_order_acquire)
#define STORE(x, value) atomic_store_explicit(&x, value, memory_order_release)

atomic_int wants[2], turn;
int count;

int main(void) {
#pragma omp parallel num_threads(2)
  {
    int me = omp_get_thread_num(), other = 1 - me;
    STORE(wants[me], 1);
    while (LOAD(wants[other])) {
      if (LOAD(turn) != me) {
        STORE(wants[me], 0);
        while (LOAD(turn) != me) {
        }
        STORE(wants[me], 1);
      }
    }
    count++;
    STORE(turn, other);
    STORE(wants[me], 0);
  }
  printf("%d", count);
}

//= executions: 6
//= outcome: "2"
//= data-race at line 24

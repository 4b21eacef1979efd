#include <stdatomic.h>
#include <stdio.h>

atomic_int x, y;
int a, b;

int main(void) {
  #pragma omp parallel sections num_threads(2)
  {
    #pragma omp section
    {
      atomic_store_explicit(&x, 1, memory_order_seq_cst);
      a = atomic_load_explicit(&y, memory_order_seq_cst);
    }
    #pragma omp section
    {
      atomic_store_explicit(&y, 1, memory_order_seq_cst);
      b = atomic_load_explicit(&x, memory_order_seq_cst);
    }
  }
  printf("a=%d b=%d\n", a, b);
  return 0;
}

// A value passes between sections by a release and an acquire, and back by fences.
#include <omp.h>
#include <stdatomic.h>
#include <stdio.h>

int main(void) {
  int question = 0, answer = 0;
  atomic_int asked = 0, answered = 0;
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    {
      question = 6;
      atomic_store_explicit(&asked, 1, memory_order_release);
      while (!atomic_load_explicit(&answered, memory_order_relaxed)) {}
      atomic_thread_fence(memory_order_acquire);
      printf("the answer is %d\n", answer);
    }
#pragma omp section
    {
      int expected = 1;
      while (!atomic_compare_exchange_weak(&asked, &expected, 2)) expected = 1;
      answer = question * 7;
      atomic_thread_fence(memory_order_release);
      atomic_fetch_add_explicit(&answered, 1, memory_order_relaxed);
    }
  }
  return asked - 2;
}

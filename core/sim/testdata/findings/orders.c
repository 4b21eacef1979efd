#include <omp.h>
#include <stdatomic.h>

int relaxed, released, continued, broken;
atomic_int flags[4];

static void await(int flag, int value, memory_order order) {
  while (atomic_load_explicit(&flags[flag], order) != value) {}
}

int main(void) {
#pragma omp parallel num_threads(3)
  switch (omp_get_thread_num()) {
  case 0:
    released = 1;
    atomic_store_explicit(&flags[0], 1, memory_order_release);
    continued = 1;
    atomic_store_explicit(&flags[1], 1, memory_order_release);
    broken = 1; // want data-race: on 'broken'
    atomic_store_explicit(&flags[2], 1, memory_order_release);
    relaxed = 1; // want data-race: on 'relaxed'
    atomic_store_explicit(&flags[3], 1, memory_order_relaxed);
    break;
  case 1: // An update continues a release sequence, and another thread's store ends it.
    await(1, 1, memory_order_relaxed);
    atomic_fetch_add_explicit(&flags[1], 1, memory_order_relaxed);
    await(2, 1, memory_order_relaxed);
    atomic_store_explicit(&flags[2], 2, memory_order_relaxed);
    break;
  default:
    await(0, 1, memory_order_acquire);
    released++;
    await(1, 2, memory_order_relaxed);
    await(1, 2, memory_order_acquire);
    continued++;
    await(2, 2, memory_order_relaxed);
    await(2, 2, memory_order_acquire);
    broken++;
    await(3, 1, memory_order_acquire);
    relaxed++;
  }
}

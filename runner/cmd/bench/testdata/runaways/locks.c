// OpenMP locks are made and used, and never destroyed.
#include <omp.h>

int main(void) {
#pragma omp parallel
  for (;;) {
    omp_lock_t lock;
    omp_init_lock(&lock);
    omp_set_lock(&lock);
    omp_unset_lock(&lock);
  }
}

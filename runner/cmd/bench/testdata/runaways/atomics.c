// Objects that each have an atomic counter are never freed.
#include <stdatomic.h>
#include <stdlib.h>

int main(void) {
#pragma omp parallel
  for (;;) {
    atomic_int *counter = malloc(sizeof *counter);
    atomic_store(counter, 1);
  }
}

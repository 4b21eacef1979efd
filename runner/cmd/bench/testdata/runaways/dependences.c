// Tasks pile up behind one that never completes.
#include <omp.h>

int main(void) {
  int x = 0;
  omp_event_handle_t never;
#pragma omp parallel
#pragma omp single
  {
#pragma omp task depend(out : x) detach(never)
    x = 1;
    for (;;) {
#pragma omp task depend(inout : x)
      x++;
    }
  }
}

// env: OMP_PROC_BIND=spread,close,primary
#include <omp.h>
#include <stdio.h>

static void descend(int depth) {
  printf("policy %d at active level %d\n", omp_get_proc_bind(), omp_get_active_level());
  if (depth == 0) return;
#pragma omp parallel num_threads(2)
#pragma omp masked
  descend(depth - 1);
}

int main(void) {
  descend(4);
  descend(0);
}

// Without a device libomp leaves a target region in the enclosing team, so these values are the standard's.
#include <assert.h>
#include <omp.h>

#define PLACE(number, size, level) \
  assert(omp_get_thread_num() == (number) && omp_get_num_threads() == (size) && omp_get_level() == (level))

// An optimiser leaves no trace of a target region that starts no other region.
static void alone(void) {
#ifndef __OPTIMIZE__
  int sum = 0;
#pragma omp target map(tofrom : sum)
  {
    PLACE(0, 1, 0);
    assert(!omp_in_parallel());
    omp_set_num_threads(11);
#pragma omp barrier
#pragma omp for
    for (int i = 1; i <= 4; i++) sum += i;
#pragma omp single
    sum++;
  }
  assert(sum == 11 && omp_get_max_threads() != 11);
#pragma omp target nowait
  {
    PLACE(0, 1, 0);
#pragma omp barrier
  }
#pragma omp taskwait
#endif
}

static void nested(void) {
  int threads = 0, teams = 0;
#pragma omp target parallel num_threads(2) reduction(+ : threads)
  {
    assert(omp_get_num_threads() == 2 && omp_get_level() == 1);
    threads++;
  }
#pragma omp target teams num_teams(2) thread_limit(3) reduction(+ : teams)
#pragma omp parallel num_threads(3) reduction(+ : teams)
  {
    assert(omp_get_level() == 1 && omp_get_num_teams() == 2);
    teams++;
  }
  assert(threads == 2 && teams == 6);
}

int main(void) {
#pragma omp parallel num_threads(3)
  {
    int number = omp_get_thread_num();
    if (number > 0) {
      alone();
      nested();
    }
    PLACE(number, 3, 1);
  }
}

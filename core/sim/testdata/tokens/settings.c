// The first line of the output shows the settings, and the second depends on the schedule.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int total;

int main(void) {
  const char *word = getenv("WORD");
  printf("threads=%d cores=%d word=%s second=%ld\n", omp_get_max_threads(), omp_get_num_procs(), word ? word : "",
         (long)time(0) % 1000);
#pragma omp parallel
  {
#pragma omp critical
    total = 2 * total + omp_get_thread_num();
  }
  printf("%d\n", total % 7);
}

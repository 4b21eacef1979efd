// Neighbouring bytes do not race, and library calls do.
#include <omp.h>
#include <stdlib.h>
#include <string.h>

static void clear(char *to, int size) {
  memset(to, 0, size); // want data-race: in clear\(\), called at line 19 in the construct at line 1[34]
}

int main(void) {
  char letters[64], *shared = malloc(16);
  int partial[64] = {0};
#pragma omp parallel num_threads(4)
  {
    letters[omp_get_thread_num()] = 'x';
#pragma omp for
    for (int i = 0; i < 100; i++) partial[omp_get_thread_num()] += i;
    if (omp_get_thread_num() == 1)
      clear(shared, 10);
    if (omp_get_thread_num() == 2) shared[9] = 1;
    if (omp_get_thread_num() == 3) shared[10] = 1;
  }
}

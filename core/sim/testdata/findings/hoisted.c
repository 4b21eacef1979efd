// -O2 too, where the loads of shared and unset are made whether or not they are wanted.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

int shared, wanted;

__attribute__((noinline)) int pick(int want, int from[static 1]) { return want ? from[0] : 7; } // want data-race: on .wanted.

int main(void) {
  int *unset = malloc(sizeof *unset), results[4];
#pragma omp parallel num_threads(4)
  {
    int me = omp_get_thread_num();
    if (me == 0) shared = wanted = 1;
    results[me] = pick(me == 0, &shared) + pick(me > 9, unset);
    results[me] += pick(me == 1, &wanted);
  }
  printf("%d\n", results[1]);
}

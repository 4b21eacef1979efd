// Each argument picks one way to share out the same kind of work.
#include <omp.h>
#include <stdlib.h>
#include <string.h>

#define STEPS 100000

static double height(int i) {
  double x = (i + 0.5) / STEPS;
  return 4 / (1 + x * x);
}

static double reduction(void) {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < STEPS; i++)
    sum += height(i);
  return sum;
}

static double critical(void) {
  double sum = 0;
#pragma omp parallel for
  for (int i = 0; i < STEPS; i++) {
    double term = height(i);
#pragma omp critical
    sum += term;
  }
  return sum;
}

static double uneven(omp_sched_t kind) {
  double sum = 0;
  omp_set_schedule(kind, 0);
#pragma omp parallel for schedule(runtime) reduction(+ : sum)
  for (int i = 0; i < 400; i++)
    for (int j = 0; j < i; j++)
      sum += height(j);
  return sum;
}

static double spaced(int gap) {
  static double sums[64];
#pragma omp parallel
  {
    int me = omp_get_thread_num();
#pragma omp for
    for (int i = 0; i < STEPS; i++)
      sums[me * gap] += height(i);
  }
  return sums[0];
}

int main(int count, char **args) {
  const char *way = count > 1 ? args[1] : "unpadded";
  double sum = !strcmp(way, "reduction") ? reduction()
               : !strcmp(way, "critical") ? critical()
               : !strcmp(way, "static")   ? uneven(omp_sched_static)
               : !strcmp(way, "dynamic")  ? uneven(omp_sched_dynamic)
                                          : spaced(strcmp(way, "padded") ? 1 : 8);
  return sum <= 0;
}

// Every schedule and modifier, and nowait.
// env: OMP_SCHEDULE=static,5
#include <omp.h>
#include <stdio.h>

enum { N = 22 };
int owner[N], runs[N];

static void report(const char *name, int is_fixed) {
  printf("%s: ", name);
  for (int i = 0; i < N; runs[i++] = 0)
    printf("%d", is_fixed ? owner[i] * runs[i] : runs[i]);
  puts("");
}

#define PRAGMA(text) _Pragma(#text)
#define TRY(is_fixed, ...)                       \
  PRAGMA(omp parallel for schedule(__VA_ARGS__)) \
  for (int i = 0; i < N; i++) {                  \
    owner[i] = omp_get_thread_num();             \
    runs[i]++;                                   \
  }                                              \
  report(#__VA_ARGS__, is_fixed);

static void orphaned(int chunk) {
#pragma omp for schedule(static, chunk) nowait
  for (int i = 0; i < N; i++)
    owner[i] = omp_get_thread_num();
#pragma omp for schedule(static, chunk)
  for (int i = 0; i < N; i++)
    runs[i] = owner[i] == omp_get_thread_num();
}

int main(void) {
  long chunk = 3;
  TRY(1, static)
  TRY(1, static, 1)
  TRY(1, static, chunk)
  TRY(1, static, 100)
  TRY(1, monotonic: static, 2)
  TRY(1, runtime)
  TRY(0, dynamic)
  TRY(0, dynamic, chunk + 1)
  TRY(0, monotonic: dynamic, 2)
  TRY(0, nonmonotonic: dynamic)
  TRY(0, guided)
  TRY(0, nonmonotonic: guided, 2)
  TRY(0, auto)
  omp_set_schedule(omp_sched_static, 2);
  TRY(1, runtime)
#pragma omp parallel
  orphaned(4);
  report("nowait", 1);
  orphaned(4);
  report("alone", 0);
#pragma omp parallel
  for (int round = 0; round < 3; round++) {
#pragma omp for schedule(dynamic) nowait
    for (int i = round; i < N; i += 3)
      runs[i]++;
  }
  report("rounds", 0);
}

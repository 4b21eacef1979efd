// Static schedules give each iteration to the thread that libomp does.
// clang's IR for them leaves nothing open, so that holds in every execution.
#include <omp.h>
#include <stdio.h>

int owner[64];

static void show(const char *name, int n) {
  printf("%s %d: ", name, n);
  for (int i = 0; i < n; i++)
    printf("%d", owner[i]);
  printf("\n");
}

#define PRAGMA(text) _Pragma(#text)
#define OWNERS(...)                                                            \
  PRAGMA(omp parallel for __VA_ARGS__)                                         \
  for (long i = 0; i < n; i++)                                                 \
    owner[i] = omp_get_thread_num();                                           \
  show(#__VA_ARGS__, n)
#define SUM(...)                                                               \
  sum = 0, last = -1;                                                          \
  PRAGMA(omp parallel for reduction(+ : sum) lastprivate(last) __VA_ARGS__)    \
  for (unsigned i = n; i > 0; i--)                                             \
    sum += last = i;                                                           \
  printf("%s: %d %d\n", #__VA_ARGS__, sum, last)

int main(void) {
  int sizes[] = {1, 3, 10, 41}, sum, last;
  for (int k = 0; k < 4; k++) {
    int n = sizes[k];
    OWNERS(schedule(static));
    OWNERS(schedule(static, 3));
    OWNERS(schedule(static, 100));
    OWNERS(schedule(static) ordered);
    OWNERS(schedule(static, 2) ordered);
    omp_set_schedule(omp_sched_static, 0);
    OWNERS(schedule(runtime));
    omp_set_schedule(omp_sched_static, 5);
    OWNERS(schedule(runtime));
    SUM(schedule(static, 2));
    // Where the real libomp steals chunks, it now and then loses the last one's value.
    SUM(schedule(monotonic : dynamic));
    SUM(schedule(monotonic : dynamic, 4));
    SUM(schedule(guided, 2));
    SUM(schedule(simd : guided));
    SUM(schedule(simd : runtime));
    SUM(schedule(auto));
  }

#pragma omp parallel for ordered schedule(dynamic, 2)
  for (int i = 0; i < 20; i++)
    if (i % 3) {
#pragma omp ordered
      printf("%d ", sum += i);
    }

  int wave[6][6] = {1};
#pragma omp parallel for ordered(2)
  for (int i = 0; i < 6; i++)
    for (int j = 0; j < 6; j++) {
#pragma omp ordered depend(sink : i - 1, j) depend(sink : i, j - 1)
      wave[i][j] += (i ? wave[i - 1][j] : 0) + (j ? wave[i][j - 1] : 0);
#pragma omp ordered depend(source)
    }
  printf("%d\n", wave[5][5]);
}

// taskloop, its clauses and its combined forms.
#include <stdio.h>

enum { N = 20 };

// Each task has its own copy of first, and so marks where it starts.
#define PRAGMA(text) _Pragma(#text)
#define STARTS(...) {                                     \
    char marks[N + 1] = "";                               \
    int first = 1;                                        \
    PRAGMA(omp taskloop shared(marks) __VA_ARGS__)        \
    for (int i = 0; i < N; i++)                           \
      marks[i] = first ? '|' : '.', first = 0;            \
    printf("%s %s\n", marks, #__VA_ARGS__);               \
  }

static void clauses(int n) {
  int i, last = 0, sum = 0, out[N] = {0}, offsets[2] = {100, 200};
  STARTS(num_tasks(3))
  STARTS(grainsize(6))
  STARTS(grainsize(strict: 6))
  STARTS(num_tasks(n) if (n < 0) untied mergeable priority(1) final(n))
#pragma omp taskloop lastprivate(i, last) shared(out) num_tasks(4)
  for (i = N - 1; i >= 0; i -= 2)
    out[i] = last = i + offsets[i % 2];
  printf("%d %d %d\n", i, last, out[N - 1]);
#pragma omp taskloop collapse(2) reduction(+ : sum) grainsize(2)
  for (int row = 0; row < n; row++)
    for (long column = 0; column < 3; column++)
      sum += 10 * row + column;
#pragma omp taskloop reduction(+ : sum)
  for (i = n; i < 0; i++)
    sum++;
#pragma omp taskgroup task_reduction(+ : sum)
  {
#pragma omp taskloop nogroup in_reduction(+ : sum)
    for (i = 0; i < n; i++)
      sum += 1000;
  }
#pragma omp taskloop simd shared(out) num_tasks(2)
  for (i = 0; i < N; i++)
    out[i] += i;
  printf("%d %d\n", sum, out[N - 1]);
}

#define COMBINED(around, ...) {                           \
    int out[N];                                           \
    PRAGMA(omp around)                                    \
    PRAGMA(omp __VA_ARGS__ shared(out))                   \
    for (int i = 0; i < N; i++)                           \
      out[i] = i * i;                                     \
    printf("%s %d\n", #__VA_ARGS__, out[3] + out[N - 1]); \
  }

int main(void) {
#pragma omp parallel
#pragma omp single
  clauses(5);
  COMBINED(parallel, master taskloop)
  COMBINED(parallel, master taskloop simd)
  COMBINED(parallel, masked taskloop filter(1))
  COMBINED(parallel, masked taskloop simd)
  COMBINED(taskgroup, parallel master taskloop num_threads(2))
  COMBINED(taskgroup, parallel master taskloop simd)
  COMBINED(taskgroup, parallel masked taskloop grainsize(3))
  COMBINED(taskgroup, parallel masked taskloop simd)
}

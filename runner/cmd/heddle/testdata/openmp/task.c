// task and its clauses, taskwait, taskyield, taskgroup and task reductions.
#include <omp.h>
#include <stdio.h>

static int fibonacci(int n) {
  if (n < 2)
    return n;
  int x, y;
#pragma omp task shared(x) final(n < 6) mergeable
  x = fibonacci(n - 1);
#pragma omp task shared(y) if (n > 7) priority(n)
  y = fibonacci(n - 2);
#pragma omp taskwait
  return x + y;
}

static void captures(int n) {
  int out[4], list[3], scratch;
  struct { char c; double d; } record = {1, 2};
  for (int i = 0; i < 4; i++) {
    list[n - 1] = 10 * i;
    record.d += 100;
#pragma omp task shared(out) private(scratch) untied
    {
      scratch = i + list[n - 1]++ + record.d++;
#pragma omp taskyield
      out[i] = scratch;
    }
  }
#pragma omp taskwait
  printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
#pragma omp task final(1)
#pragma omp task
  printf("final %d\n", omp_in_final());
#pragma omp taskwait
}

static void dependences(void) {
  int x = 0, y = 0, z = 0, row[4] = {0}, *p = &z;
#pragma omp task shared(x) depend(out : x)
  x = 1;
#pragma omp task shared(x, y) depend(in : x) depend(out : y)
  y = x + 1;
#pragma omp task shared(x, row) depend(in : x) depend(out : row[0:4])
  row[2] = x + 2;
  for (int i = 0; i < 3; i++) {
#pragma omp task shared(y) depend(in : y) depend(mutexinoutset : *p)
    *p += y;
  }
#pragma omp task shared(x, z, row) depend(inout : x) depend(in : z, row[:4]) if (0)
  x = 10 * z + row[2];
  for (int i = 0; i < 2; i++) {
#pragma omp task shared(row) depend(inoutset : row)
    row[i] = i + 5;
  }
#pragma omp taskwait depend(in : row)
  printf("%d %d %d %d\n", x, y, z, row[0] + row[1]);
#pragma omp task shared(y) depend(out : y)
  y = 7;
#pragma omp task shared(y) depend(inout : omp_all_memory)
  printf("%d\n", y);
#pragma omp taskwait
}

static void groups(void) {
  int deep = 0, sum = 1, counts[3] = {0};
#pragma omp taskgroup
  {
#pragma omp task shared(deep)
#pragma omp task shared(deep)
    deep = 1;
  }
#pragma omp taskgroup task_reduction(+ : sum, counts)
  for (int i = 0; i < 9; i++) {
#pragma omp task in_reduction(+ : sum, counts)
    sum += i, counts[i % 3] += i;
  }
  printf("%d %d %d %d\n", deep, sum, counts[0], counts[2]);
}

static void sections_of_any_length(int n, int *bins) {
#pragma omp taskgroup task_reduction(+ : bins[1:n])
  for (int i = 0; i < 6; i++) {
    // clang's build loses the sums unless the group's own thread runs a task.
#pragma omp task in_reduction(+ : bins[1:n]) if (i > 0)
    bins[1 + i % n] += i;
  }
  printf("%d %d %d\n", bins[0], bins[1], bins[n]);
}

static void joining_a_team(void) {
  int sum = 0;
#pragma omp parallel reduction(task, + : sum) num_threads(3)
  {
    sum++;
#pragma omp task in_reduction(+ : sum)
    sum += 10;
  }
#pragma omp parallel for reduction(task, + : sum)
  for (int i = 0; i < 5; i++) {
#pragma omp task in_reduction(+ : sum)
    sum += 100;
  }
  printf("%d\n", sum);
}

static void detached(void) {
  omp_event_handle_t event;
  int x = 0;
#pragma omp task detach(event) shared(x) depend(out : x)
  x = 1;
  omp_fulfill_event(event);
#pragma omp task shared(x) depend(in : x)
  printf("detached %d\n", x);
#pragma omp taskwait
}

int main(void) {
#pragma omp parallel
#pragma omp single
  {
    printf("%d\n", fibonacci(11));
#pragma omp taskgroup
    captures(3);
    dependences();
    groups();
    sections_of_any_length(3, (int[4]){1, 1, 1, 1});
    detached();
  }
  sections_of_any_length(2, (int[4]){0});
  joining_a_team();
  printf("%d\n", fibonacci(9));
}

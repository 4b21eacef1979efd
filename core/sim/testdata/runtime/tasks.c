// only clang: depobj
#include <omp.h>
#include <stdio.h>

// No task here is untied: libomp can hang when such a task waits for tied ones.
static int fib(int n) {
  int x, y;
  if (n < 2)
    return n;
#pragma omp task shared(x) final(n < 5) mergeable
  x = fib(n - 1);
#pragma omp task shared(y) if (n > 6)
  {
#pragma omp taskyield
    y = fib(n - 2);
  }
#pragma omp taskwait
  return x + y;
}

static void dependences(void) {
  int x = 0, seen[3], set[3], total = 0;
  omp_depend_t object;
#pragma omp depobj(object) depend(inout : x)
#pragma omp task shared(x) depend(out : x) untied
  {
#pragma omp taskyield
    x = 5;
  }
  for (int i = 0; i < 3; i++)
#pragma omp task shared(x, seen) depend(in : x)
    seen[i] = x + i;
  for (int i = 0; i < 3; i++)
#pragma omp task shared(seen, set) depend(inoutset : x)
    set[i] = seen[2 - i];
  for (int i = 0; i < 3; i++)
#pragma omp task shared(x, set) depend(mutexinoutset : x)
    x += set[i];
#pragma omp task shared(x) depend(depobj : object) depend(in : x)
  x *= 2;
#pragma omp task shared(x, total) depend(out : omp_all_memory)
  total = x;
#pragma omp task shared(total) depend(inout : total) if (0)
  total++;
#pragma omp task shared(total) depend(inout : total)
  total++;
#pragma omp taskwait depend(in : total)
  printf("dependences %d\n", total);
}

static void groups(void) {
  int sum = 0, deep = 0, last = 0, first[20];
#pragma omp taskgroup task_reduction(+ : sum)
  for (int i = 1; i <= 10; i++)
#pragma omp task in_reduction(+ : sum) shared(deep)
  {
    sum += i;
#pragma omp task in_reduction(+ : sum) shared(deep)
    {
      sum += 100;
      if (i == 3)
        deep = 1;
    }
  }
#pragma omp taskloop reduction(+ : sum) lastprivate(last)
  for (int i = 90; i > 0; i -= 7)
    sum += last = i;
  printf("groups %d %d %d\n", sum, deep, last);

#define PRAGMA(text) _Pragma(#text)
#define STARTS(...)                                                            \
  PRAGMA(omp taskloop firstprivate(start) shared(first) __VA_ARGS__)           \
  for (int i = 0; i < 20; i++)                                                 \
    first[i] = start < 0 ? start = i : start;                                  \
  for (int i = 0; i < 20; i++)                                                 \
    printf("%d%c", first[i], i < 19 ? ' ' : '\n')
  int start = -1;
  STARTS(grainsize(6));
  STARTS(grainsize(strict : 6));
  STARTS(num_tasks(7) if (0));
}

static void detached(void) {
  omp_event_handle_t event;
  int value = 0;
#pragma omp task detach(event) depend(out : value)
  {}
#pragma omp task depend(in : value) shared(value)
  printf("detached %d\n", value);
  value = 7;
  omp_fulfill_event(event);
#pragma omp taskwait
}

int main(void) {
#pragma omp parallel
#pragma omp single
  {
    printf("fib %d\n", fib(11));
    dependences();
    groups();
    detached();
  }
  printf("alone %d\n", fib(7));
  groups();

  int count = 0;
#pragma omp parallel num_threads(3) reduction(task, + : count)
  for (int i = 0; i < 900; i++)
#pragma omp task in_reduction(+ : count)
    count++;
  printf("count %d\n", count);
}

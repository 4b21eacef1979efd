// sections, single with copyprivate, and scope.
#include <omp.h>
#include <stdio.h>

int setting;
#pragma omp threadprivate(setting)

static void sections(void) {
  int a = 0, b = 0, c = 0, base = 10, last = 0, sum = 0;
#pragma omp parallel sections firstprivate(base) lastprivate(last) reduction(+ : sum)
  {
    sum += last = a = base + 1;
#pragma omp section
    sum += last = b = base + 2;
#pragma omp section
    {
      c = base + 3;
      sum += last = c;
    }
  }
  printf("%d %d %d %d %d\n", a, b, c, last, sum);
#pragma omp parallel num_threads(2)
  {
#pragma omp sections private(base) nowait
    {
#pragma omp section
      a = base = 1;
#pragma omp section
      b = base = 2;
    }
#pragma omp sections
    {
#pragma omp section
      c = 3;
    }
  }
  printf("%d %d %d %d\n", a, b, c, base);
}

static void singles(int n) {
  int runs = 0, others = 0, seed = 4, seen[4];
#pragma omp parallel num_threads(4)
  {
    int value, list[3];
    struct { char name[4]; double size; } record;
#pragma omp single firstprivate(seed)
    runs += seed++;
#pragma omp single nowait private(seed)
    others += seed = 1;
#pragma omp single copyprivate(value, list, record, setting)
    {
      value = 1000 * runs;
      for (int i = 0; i < n; i++)
        list[i] = 100 * i;
      record.size = 30;
      setting = 5;
    }
    seen[omp_get_thread_num()] = value + list[n - 1] + record.size + setting;
  }
  printf("%d %d %d; %d %d %d %d\n", runs, others, seed, seen[0], seen[1], seen[2], seen[3]);
}

int main(void) {
  sections();
  singles(3);
}

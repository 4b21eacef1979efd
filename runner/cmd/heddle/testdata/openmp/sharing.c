// private, firstprivate, lastprivate, linear, default, threadprivate and copyin.
#include <omp.h>
#include <stdio.h>

int global = 7, table[3] = {1, 2, 3};
struct pair { char tag; long double weight; };

static int read_global(void) { return global; }

static void privates(int n) {
  int x = 1, seen[4], vla[n];
  struct pair pair = {'a', 1.5};
  float ratio = 0.25f;
  long double wide = 3;
  _Bool flag = 1;
  for (int i = 0; i < n; i++)
    vla[i] = i;
#pragma omp parallel num_threads(4) private(x, global) firstprivate(table, pair, vla, ratio, wide, flag)
  {
    int id = omp_get_thread_num(), *own = &global, *element = &table[1];
    x = *own = id;
    *element += id;
    pair.weight *= 2;
    vla[n - 1] += id;
    seen[id] = x + global + read_global() + table[1] + pair.weight + vla[n - 1] + 4 * ratio + wide + flag;
  }
  printf("%d %d %d %d; %d %d %d %Lg %d\n", seen[0], seen[1], seen[2], seen[3], x, global, table[1], pair.weight, vla[n - 1]);
}

static void last_values(int n) {
  int i, j, last = -1, both = 100, row[2];
#pragma omp parallel for lastprivate(i, last, row)
  for (i = 0; i < n; i += 3)
    row[0] = row[1] = last = i * i;
  printf("%d %d %d\n", i, last, row[1]);
#pragma omp parallel for collapse(2) lastprivate(i, j) schedule(monotonic : dynamic, 2)
  for (i = n; i > 0; i -= 4)
    for (j = 0; j <= 4; j += 2)
      ;
  printf("%d %d\n", i, j);
#pragma omp parallel for firstprivate(both) lastprivate(both) schedule(static) num_threads(2)
  for (int k = 0; k < n; k++)
    both += k;
  printf("%d\n", both);
}

static void linears(int step) {
  int out[40] = {0}, at = 2, *p = out;
#pragma omp parallel for linear(at : step) linear(p : 4)
  for (int i = 0; i < 10; i++) {
    *p = at;
    at += step;
    p += 4;
  }
  printf("%d %td %d %d\n", at, p - out, out[4], out[36]);
}

static void defaults(void) {
  int a = 1, b = 2, out = 0;
#pragma omp parallel default(none) shared(out) firstprivate(a) num_threads(2)
  if (omp_get_thread_num() == 1)
    out = ++a;
#pragma omp parallel default(firstprivate) shared(out) num_threads(2)
  if (b++, omp_get_thread_num() == 1)
    out += b;
#pragma omp parallel default(private) num_threads(2)
  a = b = 9;
  printf("%d %d %d\n", a, b, out);
}

int counter = 5;
double history[3];
#pragma omp threadprivate(counter, history)

static int calls(void) {
  static int count;
#pragma omp threadprivate(count)
  return ++count;
}

static void thread_privates(void) {
  int seen[4];
  omp_set_dynamic(0);
  counter = 10;
  history[2] = 0.5;
#pragma omp parallel num_threads(4) copyin(counter, history)
  counter += omp_get_thread_num() + 2 * history[2] + calls();
#pragma omp parallel num_threads(4)
  seen[omp_get_thread_num()] = 10 * counter + calls();
  printf("%d %d %d %d; %d\n", seen[0], seen[1], seen[2], seen[3], counter);
}

int main(void) {
  privates(5);
  last_values(10);
  linears(3);
  defaults();
  thread_privates();
}

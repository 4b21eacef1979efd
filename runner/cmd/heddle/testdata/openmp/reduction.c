// Every reduction operator, arrays and their sections, and declare reduction.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#define PRAGMA(text) _Pragma(#text)
#define REDUCE(type, start, op, step) {              \
    type x = start;                                  \
    PRAGMA(omp parallel for reduction(op : x))       \
    for (int i = 1; i <= 10; i++)                    \
      step;                                          \
    printf("%s %s: %g\n", #type, #op, (double)x);    \
  }

static void operators(void) {
  REDUCE(int, 5, +, x += i)
  REDUCE(long, 5, -, x -= i)
  REDUCE(double, 0.5, *, x *= i)
  REDUCE(long double, 0.5, +, x += i)
  REDUCE(unsigned char, 3, *, x *= 2 * i + 1)
  REDUCE(unsigned, 0xffff, &, x &= ~(1 << i))
  REDUCE(short, 1, |, x |= 1 << i)
  REDUCE(int, 64, ^, x ^= i)
  REDUCE(int, 7, &&, x = x && i < 20)
  REDUCE(_Bool, 1, &&, x = x && i != 4)
  REDUCE(_Bool, 0, +, x += i > 2)
  REDUCE(_Bool, 1, &, x &= i > 0)
  REDUCE(_Bool, 1, min, x = x < (i > 0) ? x : i > 0)
  REDUCE(float, 0, ||, x = x || i == 9)
  REDUCE(int, 100, min, x = -i < x ? -i : x)
  REDUCE(signed char, -100, max, x = -i > x ? -i : x)
  REDUCE(unsigned, UINT_MAX, min, x = -i < x ? -i : x)
  REDUCE(unsigned long, 0, max, x = -1L * i > x ? -1L * i : x)
  REDUCE(float, -100, max, x = -i > x ? -i : x)
  REDUCE(double, 100, min, x = i < x ? i : x)
  REDUCE(_Complex double, 1, +, x += i)
  REDUCE(_Complex double, 2, *, x *= i % 3 + 1)
}

static void show(const int *values, int n) {
  for (int i = 0; i < n; i++)
    printf("%d%c", values[i], i + 1 < n ? ' ' : '\n');
}

int totals[4];

static void arrays(int n, int from) {
  int part[8] = {0}, grid[3][2] = {0}, vla[n], *heap = calloc(8, sizeof(int));
  for (int i = 0; i < n; i++)
    vla[i] = 1;
#pragma omp parallel for reduction(+ : totals, part[2:3], heap[from:n]) reduction(max : grid[1:2][:]) reduction(* : vla)
  for (int i = 0; i < 24; i++) {
    totals[i % 4] += i;
    part[2 + i % 3]++;
    heap[from + i % n] += 2;
    if (grid[1 + i % 2][i / 12] < i)
      grid[1 + i % 2][i / 12] = i;
    vla[i % n] *= 2;
  }
#pragma omp parallel reduction(+ : part[7], heap[:1]) num_threads(3)
  part[7]++, heap[0]++;
  show(totals, 4), show(part, 8), show(heap, 8), show(grid[1], 2), show(grid[2], 2), show(vla, n);
  free(heap);
}

typedef struct { int value, at; } best;
static void start_from(best *own, const best *original) { *own = (best){INT_MAX, original == own}; }

#pragma omp declare reduction(argmax : best : omp_out = omp_in.value > omp_out.value ? omp_in : omp_out) initializer(omp_priv = {INT_MIN, -1})
#pragma omp declare reduction(argmin : best : omp_out = omp_in.value < omp_out.value ? omp_in : omp_out) initializer(start_from(&omp_priv, &omp_orig))
#pragma omp declare reduction(+ : best : omp_out.value += omp_in.value, omp_out.at += omp_in.at)
#pragma omp declare reduction(times : int, double : omp_out *= omp_in) initializer(omp_priv = 1)

static void declared(void) {
  best high = {0, -1}, low = {50, -1}, sums[2] = {{1, 1}, {2, 2}};
  int whole = 2;
  double real = 0.5;
#pragma omp parallel for reduction(argmax : high) reduction(argmin : low) reduction(+ : sums) reduction(times : whole, real)
  for (int i = 1; i <= 10; i++) {
    best here = {i * 7 % 11, i};
    high = here.value > high.value ? here : high;
    low = here.value < low.value ? here : low;
    sums[i % 2].value += i;
    sums[i % 2].at++;
    whole *= i, real *= i;
  }
  printf("%d %d %d %d %d %d %d %g\n", high.value, high.at, low.value, low.at, sums[0].value, sums[1].at, whole, real);
}

static long total;

static void orphaned(void) {
#pragma omp for reduction(+ : total) schedule(dynamic)
  for (int i = 0; i < 100; i++)
    total += i;
}

int main(void) {
  operators();
  arrays(3, 4);
  declared();
  // With more than four threads libomp combines the copies in a tree.
#pragma omp parallel num_threads(9)
  orphaned();
  orphaned();
  printf("%ld\n", total);
}

// atomic compare and compare capture: exchange, minimum and maximum.
#include <stdio.h>

#define ATOMIC(clauses, ...) _Pragma(#clauses) __VA_ARGS__
#define SHOW(type, start, clauses, ...) {             \
    type x = start, v = 0, e = 5, d = 9;              \
    int r = 0;                                        \
    ATOMIC(omp atomic clauses, __VA_ARGS__)           \
    printf("%s %s %s: %g %g %d\n", #type, #start, #__VA_ARGS__, (double)x, (double)v, r != 0); \
  }
#define BOTH_WAYS(type, ...) SHOW(type, 5, __VA_ARGS__) SHOW(type, 2, __VA_ARGS__) SHOW(type, 7, __VA_ARGS__)

static void forms(void) {
  BOTH_WAYS(int, compare, if (x == e) { x = d; })
  BOTH_WAYS(long, compare seq_cst, x = x == e ? d : x;)
  BOTH_WAYS(double, compare, if (x == e) { x = d; })
  BOTH_WAYS(int, compare, if (x < e) { x = e; })
  BOTH_WAYS(unsigned, compare release, if (x > e) { x = e; })
  BOTH_WAYS(short, compare, x = e < x ? e : x;)
  BOTH_WAYS(float, compare, x = e > x ? e : x;)
  SHOW(unsigned, -1, compare, if (x < e) { x = e; })
  SHOW(int, -1, compare, if (x < e) { x = e; })
  BOTH_WAYS(int, compare capture, { v = x; if (x == e) { x = d; } })
  // clang gets the other captures of a new value wrong; docs/openmp.md tests them.
  SHOW(int, 2, compare capture acq_rel, { if (x == e) { x = d; } v = x; })
  BOTH_WAYS(int, compare capture, { v = x; if (x < e) { x = e; } })
  BOTH_WAYS(double, compare capture, { v = x; if (e < x) { x = e; } })
  BOTH_WAYS(int, compare capture, if (x == e) { x = d; } else { v = x; })
  BOTH_WAYS(int, compare capture acquire, { r = x == e; if (r) { x = d; } })
  BOTH_WAYS(char, compare capture, { r = x == e; if (r) { x = d; } else { v = x; } })
  BOTH_WAYS(int, compare seq_cst fail(relaxed), if (x == e) { x = d; })
}

static void contended(void) {
  int largest = -100, winners = 0, owner = -1, nobody = -1;
  double smallest = 1e9;
#pragma omp parallel for reduction(+ : winners)
  for (int i = 0; i < 30; i++) {
    int value = i * 7 % 31, won;
    double real = value + 0.5;
    ATOMIC(omp atomic compare, if (largest < value) { largest = value; })
    ATOMIC(omp atomic compare, smallest = real < smallest ? real : smallest;)
    ATOMIC(omp atomic compare capture, { won = owner == nobody; if (won) { owner = i; } })
    winners += won != 0;
  }
  printf("%d %g %d\n", largest, smallest, winners);
}

int main(void) {
  forms();
  contended();
}

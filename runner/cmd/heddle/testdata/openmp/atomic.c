// atomic read, write, update and capture, for every kind of scalar and every memory order.
#include <omp.h>
#include <stdio.h>

#define ATOMIC(clauses, ...) _Pragma(#clauses) __VA_ARGS__

static void contended(void) {
  int count = 0, mask = 0, flips = 0, array[4] = {0}, *cursor = array;
  unsigned char small = 0;
  long product = 1, countdown = 100;
  float single = 0;
  double twice = 1;
  struct { int low : 5; unsigned high : 11; } bits = {0, 0};
#pragma omp parallel for
  for (int i = 0; i < 24; i++) {
    ATOMIC(omp atomic, count++;)
    ATOMIC(omp atomic update, mask |= 1 << i;)
    ATOMIC(omp atomic hint(omp_sync_hint_contended), flips = i ^ flips;)
    ATOMIC(omp atomic, array[i % 4] += i;)
    ATOMIC(omp atomic, small += 20;)
    ATOMIC(omp atomic, product *= 1 + i % 2;)
    ATOMIC(omp atomic, --countdown;)
    ATOMIC(omp atomic, single += 0.5;)
    ATOMIC(omp atomic, twice = 2 * twice;)
    ATOMIC(omp atomic, bits.high += 3;)
    if (i % 8 == 0) {
      ATOMIC(omp atomic, cursor++;)
      ATOMIC(omp atomic, bits.low--;)
    }
  }
  printf("%d %x %d %d %d %ld %ld\n", count, mask, flips, array[3], small, product, countdown);
  printf("%g %g %td %d %d\n", single, twice, cursor - array, bits.low, bits.high);
}

#define SHOW(type, start, clauses, ...) {             \
    type x = start, v = 0;                            \
    ATOMIC(omp atomic clauses, __VA_ARGS__)           \
    printf("%s %s %s: %g %g\n", #type, #clauses, #__VA_ARGS__, (double)x, (double)v); \
  }

static void forms(int three) {
  SHOW(int, 20, read, v = x;)
  SHOW(double, 2.5, read acquire, v = x;)
  SHOW(_Bool, 1, read seq_cst, v = x;)
  SHOW(short, 20, write, x = three * 100000;)
  SHOW(float, 20, write release, x = three;)
  SHOW(_Bool, 0, write seq_cst, x = three;)
  SHOW(_Bool, 1, update, x += three;)
  SHOW(int, 20, update, x /= three;)
  SHOW(int, 20, update relaxed, x = three - x;)
  SHOW(int, 2, update release, x = three << x;)
  SHOW(int, -20, update seq_cst, x >>= 2;)
  SHOW(unsigned, 20, update, x &= three + 4;)
  SHOW(int, 21, update, x *= 0.5;)
  SHOW(int, 21, update, x += -0.5;)
  SHOW(double, 4, update, x = three / x;)
  SHOW(double, 4, update, x -= three;)
  SHOW(volatile long, 4, update, x -= three;)
  SHOW(int, 20, capture, v = x++;)
  SHOW(int, 20, capture acq_rel, v = --x;)
  SHOW(char, 120, capture acquire, v = x += 10 * three;)
  SHOW(long, 20, capture release, v = x = x * three;)
  SHOW(double, 20, capture seq_cst, v = x = three - x;)
  SHOW(double, 20, capture, v = ++x;)
  SHOW(int, 20, capture, { v = x; x ^= three; })
  SHOW(int, 20, capture, { x = x - three; v = x; })
  SHOW(float, 20, capture, { v = x; x = three; })
  SHOW(unsigned, 20, capture, { x--; v = x; })
  SHOW(long double, 20, capture, { v = x; x /= 8; })
  SHOW(long double, 20, write, x = three;)
  SHOW(long double, 20, read, v = x;)
}

static void mixed_types(void) {
  int x = 7, items[3] = {1, 2, 3}, *head = items, *old;
  double v;
  struct { char pad; signed field : 6; } s = {0, -3};
  ATOMIC(omp atomic capture, v = x += 2;)
  ATOMIC(omp atomic capture, { old = head; head = items + 2; })
  printf("%g %d %d\n", v, *old, *head);
  ATOMIC(omp atomic capture, old = head -= 1;)
  ATOMIC(omp atomic read, v = s.field;)
  ATOMIC(omp atomic write, s.field = 33;)
  ATOMIC(omp atomic capture, x = s.field += 3;)
  printf("%d %g %d %d\n", *old, v, s.field, x);
  _Complex float z = 1, w, turn = __builtin_complex(1.0f, 2.0f);
  ATOMIC(omp atomic, z += 2;)
  ATOMIC(omp atomic capture, w = z *= turn;)
  printf("%g %g\n", __real__ w, __imag__ z);
}

static void tickets_and_publication(void) {
  int next = 0, taken[16] = {0}, data = 0, ready = 0;
#pragma omp parallel for
  for (int i = 0; i < 16; i++) {
    int ticket;
    ATOMIC(omp atomic capture, ticket = next++;)
    taken[ticket]++;
  }
  for (int i = 0; i < 16; i++)
    printf("%d", taken[i]);
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    data = 42;
    ATOMIC(omp atomic write release, ready = 1;)
  } else {
    for (int seen = 0; !seen;) {
      ATOMIC(omp atomic read acquire, seen = ready;)
    }
    printf(" %d\n", data);
  }
}

int main(void) {
  contended();
  forms(3);
  mixed_types();
  tickets_and_publication();
}

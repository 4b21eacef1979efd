#include <stdatomic.h>

int main(void) {
  atomic_int flag = 0;
  int expected = 0;
  printf("%d\n", atomic_compare_exchange_strong_explicit(&flag, &expected, 1, memory_order_acq_rel, memory_order_acq_rel));
  printf("%d\n", abs(1, 2));
  if (fork() == 0) return unknown(remainder(7, 2));
  return round(1.5);
}

static int round(int x) { return x; }

#include <stdio.h>

struct record { long start; int length; };

static int collatz(long n) { return n == 1 ? 0 : 1 + collatz(n % 2 ? 3 * n + 1 : n / 2); }

int main(void) {
  struct record best = {0, -1};
  int visits = 0;
#pragma omp parallel for schedule(static, 7)
  for (long n = 1; n < 300; n++) {
    struct record mine = {n, collatz(n)};
#pragma omp critical(record)
    if (mine.length > best.length || (mine.length == best.length && n < best.start)) best = mine;
#pragma omp critical
    visits++;
  }
  printf("%ld takes %d steps; %d visits\n", best.start, best.length, visits);
}

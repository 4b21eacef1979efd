#include <stdio.h>

static int is_prime(int n) {
  for (int d = 2; d * d <= n; d++)
    if (n % d == 0) return 0;
  return n > 1;
}

int main(void) {
  int count = 0, largest = 0, last = 0;
  unsigned long long sum = 0;
#pragma omp parallel
  {
#pragma omp for schedule(dynamic, 16) reduction(+ : count) reduction(max : largest) nowait
    for (int n = 0; n < 2000; n++)
      if (is_prime(n)) count++, largest = n > largest ? n : largest;
#pragma omp for schedule(guided) reduction(+ : sum) lastprivate(last)
    for (long n = 1999; n > 10; n -= 3) sum += is_prime(n) * n, last = n;
  }
  printf("%d primes up to %d; sum %llu; last %d\n", count, largest, sum, last);
}

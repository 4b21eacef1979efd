// A sieve, trial division, and the sequences of Collatz.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

bool isPrime(int n) {
  if (n < 2) return false;
  for (int d = 2; d * d <= n; d++)
    if (n % d == 0) return false;
  return true;
}

int sieve(int n) {
  bool *prime = malloc(n + 1);
  int count = 0;
  for (int i = 0; i <= n; i++) prime[i] = true;
  for (int p = 2; p * p <= n; p++)
    if (prime[p])
      for (int i = p * p; i <= n; i += p) prime[i] = false;
  for (int i = 2; i <= n; i++)
    if (prime[i]) count++;
  free(prime);
  return count;
}

int collatz(long n) {
  int steps = 0;
  for (; n != 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
  return steps;
}

int main(void) {
  int primes = 0, longest = 0;
  for (int n = 0; n < 3000; n++) primes += isPrime(n);
  for (int n = 1; n < 300; n++)
    if (collatz(n) > longest) longest = collatz(n);
  printf("%d %d %d\n", primes, sieve(10000), longest);
}

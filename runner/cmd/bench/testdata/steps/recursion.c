// Fibonacci, Ackermann, Hanoi, powers and common divisors.
#include <stdio.h>

static long moves;

int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
int ackermann(int m, int n) { return m == 0 ? n + 1 : ackermann(m - 1, n == 0 ? 1 : ackermann(m, n - 1)); }
int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }

void hanoi(int n, char from, char to, char spare) {
  if (n == 0) return;
  hanoi(n - 1, from, spare, to);
  moves++;
  hanoi(n - 1, spare, to, from);
}

long power(long base, int exponent, long modulus) {
  if (exponent == 0) return 1;
  long half = power(base, exponent / 2, modulus);
  return exponent % 2 ? half * half % modulus * base % modulus : half * half % modulus;
}

int main(void) {
  long sum = 0;
  hanoi(12, 'a', 'b', 'c');
  for (int i = 1; i < 500; i++) sum += gcd(i * 37, 3600) + power(i, i, 1009);
  printf("%d %d %ld %ld\n", fib(18), ackermann(2, 40), moves, sum);
}

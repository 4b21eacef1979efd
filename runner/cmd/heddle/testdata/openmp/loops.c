// Canonical loops of every form, width and sign, and collapse.
#include <limits.h>
#include <stdio.h>

// Prints how many iterations a loop has, and the sum of a value over them.
#define COUNT(loop, value) {                             \
    unsigned long count = 0, sum = 0;                    \
    _Pragma("omp parallel for reduction(+: count, sum)") \
    loop { count++; sum += (value); }                    \
    printf("%s: %lu %lu\n", #loop, count, sum);          \
  }

static void forms(int n, int step, unsigned stride) {
  int i;
  COUNT(for (i = 0; i < n; i++), i)
  COUNT(for (i = 0; i <= n; ++i), i)
  COUNT(for (i = n; i > 0; i--), i)
  COUNT(for (i = n; i >= -n; i -= step), i)
  COUNT(for (i = -n; n > i; i = i + step), i)
  COUNT(for (i = 1; n >= i; i = step + i), i)
  COUNT(for (i = n; 0 < i; i = i - 2), i)
  COUNT(for (i = n; i > 0; i += -step), i)
  COUNT(for (i = 0; i < n; i -= -step), i)
  COUNT(for (i = 0; i != n; i++), i)
  COUNT(for (i = n; i != 0; i--), i)
  COUNT(for (i = n; i < n; i++), i)
  COUNT(for (i = n; i < 0; i += step), i)
  COUNT(for (i = 0; i < 10.0; i++), i)
  COUNT(for (unsigned u = 100; u > 10; u -= stride), u)
}

static void widths(long big) {
  COUNT(for (signed char c = -100; c < 100; c += 9), c)
  COUNT(for (unsigned char c = 250; c > 5; c -= 5), c)
  COUNT(for (short s = -30000; s < 30000; s += 1000), s)
  COUNT(for (unsigned u = UINT_MAX - 20; u < UINT_MAX; u++), u)
  COUNT(for (int i = -2000000000; i < 2000000000; i += 100000000), i)
  COUNT(for (long l = -big; l < big; l += big / 8), l)
  COUNT(for (unsigned long l = ULONG_MAX; l > ULONG_MAX - 30; l -= 3), l)
  COUNT(for (int i = 0; i < sizeof(long[3]); i++), i)
}

static void pointers(int n) {
  double values[12], rows[4][n];
  for (int i = 0; i < 12; i++)
    values[i] = rows[i / 3][i % 3] = i * i;
  COUNT(for (double *p = values; p < values + 12; p++), *p)
  COUNT(for (double *p = values + 11; p > values + 1; p -= 2), *p)
  COUNT(for (double *p = values; p != values + n; ++p), *p)
}

static void collapsed(int n) {
  long sum = 0;
#pragma omp parallel for collapse(3) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    for (long j = 10; j > 0; j -= 3) {
      for (unsigned char k = 1; k <= 3; k++) {
        if (k == 2)
          continue;
        sum += 10000 * i + 100 * j + k;
      }
    }
  printf("rectangle %ld\n", sum);
  sum = 0;
#pragma omp parallel for collapse(2) reduction(+ : sum) schedule(dynamic, 3)
  for (int i = 0; i < n; i++)
    for (int j = i; j < n; j++)
      sum += 100 * i + j;
  printf("upper triangle %ld\n", sum);
  sum = 0;
#pragma omp parallel for collapse(3) reduction(+ : sum)
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 2; k++)
      for (int j = 0; j < 2 * i + 1; j++)
        sum += 1000 * k + 100 * i + j;
  printf("wedge %ld\n", sum);
  sum = 0;
#pragma omp parallel for collapse(2) reduction(+ : sum)
  for (int i = 0; i < n; i++) {
    int row = 100 * i;
    for (int j = 0; j < 4; j++)
      sum += row + j;
  }
  printf("imperfect %ld\n", sum);
}

int main(void) {
  forms(23, 4, 7);
  widths(1L << 61);
  pointers(3);
  collapsed(7);
  collapsed(0);
}

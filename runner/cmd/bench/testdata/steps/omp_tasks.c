// Sums an array and counts subsets, with tasks above a cutoff.
#include <stdio.h>

long sum(const int *a, int n) {
  long left = 0, right = 0;
  if (n <= 200) {
    for (int i = 0; i < n; i++) left += a[i];
    return left;
  }
#pragma omp task shared(left)
  left = sum(a, n / 2);
#pragma omp task shared(right)
  right = sum(a + n / 2, n - n / 2);
#pragma omp taskwait
  return left + right;
}

int subsets(const int *a, int n, int target) {
  if (target == 0) return 1;
  if (n == 0 || target < 0) return 0;
  if (n < 11) return subsets(a, n - 1, target) + subsets(a, n - 1, target - a[n - 1]);
  int with, without;
#pragma omp task shared(with)
  with = subsets(a, n - 1, target - a[n - 1]);
  without = subsets(a, n - 1, target);
#pragma omp taskwait
  return with + without;
}

int main(void) {
  static int a[6000];
  for (int i = 0; i < 6000; i++) a[i] = 1 + i * 7 % 19;
#pragma omp parallel
#pragma omp single
  printf("%ld %d\n", sum(a, 6000), subsets(a, 14, 70));
}

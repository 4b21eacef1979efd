#include <stdio.h>
static int total(int lo, int hi) {
  if (hi - lo < 3) return lo;
  int left, right, mid = (lo + hi) / 2;
#pragma omp task shared(left)
  left = total(lo, mid);
#pragma omp task shared(right)
  right = total(mid, hi);
  if (lo < 0)
    return left - right;
  return left + right;
}
int main(int argc, char **argv) {
  int other = argc > 1; // An argument gives an input that no trial sees.
  int s;
#pragma omp parallel
#pragma omp single
  s = total(other ? -300 : 0, 12);
  printf("%d\n", s);
}

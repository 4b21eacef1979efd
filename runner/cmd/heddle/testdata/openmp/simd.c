// simd and its clauses, for simd, ordered simd and declare simd.
#include <stdio.h>

enum { N = 32 };
_Alignas(32) int a[N], b[N];

#pragma omp declare simd uniform(scale) linear(x : 1) notinbranch
static int scaled(int x, int scale) { return x * scale; }

static void run(int independent) {
  int i, j, t, sum = 0, last = 0, at = 0, *p = a;
#pragma omp simd private(t) aligned(p : 32) nontemporal(b) simdlen(4)
  for (i = 0; i < N; i++) {
    t = scaled(i, 3);
    p[i] = b[i] = t;
  }
  printf("%d %d\n", i, a[N - 1]);
#pragma omp simd safelen(4)
  for (i = 4; i < N; i++)
    a[i] += a[i - 4];
#pragma omp simd if (simd : independent)
  for (i = 1; i < N; i++)
    b[i] += b[i - 1];
#pragma omp simd reduction(+ : sum) lastprivate(last) linear(at : 2)
  for (i = 0; i < N / 2; i++) {
    int pair = a[at] + b[at + 1];
    sum += last = pair;
    at += 2;
  }
  printf("%d %d %d\n", sum, last, at);
#pragma omp simd collapse(2) reduction(max : sum) order(concurrent)
  for (i = 0; i < 4; i++)
    for (j = 0; j < 8; j++)
      sum = a[8 * i + j] * 100 > sum ? a[8 * i + j] * 100 : sum;
  printf("%d %d %d\n", sum, i, j);
#pragma omp parallel for simd reduction(+ : sum) schedule(simd : dynamic, 4)
  for (i = 0; i < N; i++)
    sum += a[i];
#pragma omp parallel
#pragma omp for simd safelen(8) nowait
  for (int k = 0; k < N; k++)
    b[k] = a[k] % 5;
  printf("%d %d\n", sum, b[N - 1]);
  int packed[N], count = 0;
#pragma omp simd
  for (i = 0; i < N; i++)
    if (b[i] == 0) {
#pragma omp ordered simd
      packed[count++] = i;
    }
  printf("%d %d\n", count, packed[count - 1]);
}

int main(void) { run(0); }

// Which thread gets which iteration of a static loop.
#include <omp.h>
#include <stdio.h>

static char owner[32];

static void show(int n) {
  printf("%2d %.*s\n", n, n, owner);
}

int main(void) {
  for (int n = 0; n < 15; n += 1 + n / 4) {
#pragma omp parallel for schedule(static)
    for (int i = 0; i < n; i++) owner[i] = '0' + omp_get_thread_num();
    show(n);
#pragma omp parallel for schedule(static, 3) if (n != 6)
    for (unsigned long i = n; i > 0; i--) owner[i - 1] = '0' + omp_get_thread_num();
    show(n);
  }
}

// Each byte of SCALE MiB is written by one thread, and some are then read by all.
#include <stdlib.h>

int main(void) {
  const long size = SCALE * 1048576L;
  char *bytes = malloc(size + 1);
  long sum = 0;
#pragma omp parallel reduction(+ : sum)
  {
#pragma omp for schedule(static, 1)
    for (long i = 0; i < size; i++) bytes[i] = 1;
    for (long i = 0; i < size; i += 4093) sum += bytes[i];
  }
  return sum < 0;
}

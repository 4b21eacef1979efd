// Sixty-four threads recurse without end, with an array in each call.
#include <string.h>

static int down(int n) {
  char line[1000];
  memset(line, n, sizeof line);
  return down(n + 1) + line[n % 1000];
}

int main(void) {
#pragma omp parallel num_threads(64)
  down(0);
}

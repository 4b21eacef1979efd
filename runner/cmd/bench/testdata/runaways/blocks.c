// Four threads fill large blocks, and free only every other one.
#include <stdlib.h>
#include <string.h>

int main(void) {
#pragma omp parallel
  for (;;) {
    char *freed = malloc(100000), *kept = malloc(100000);
    memset(freed, 1, 100000);
    memset(kept, 1, 100000);
    free(freed);
  }
}

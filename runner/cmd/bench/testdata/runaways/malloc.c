// Small blocks are never freed.
#include <stdlib.h>

int main(void) {
  for (;;) {
    long *block = malloc(16);
    block[0] = block[1] = 1;
  }
}

// A program with more blocks than the first extents hold, which visits them in no order.
#include <stdio.h>
#include <stdlib.h>

enum { BLOCKS = 40000 };
int *blocks[BLOCKS];

long visit(void) {
  long sum = 0;
  for (long i = 0; i < BLOCKS; i++)
    sum += ++*blocks[i * 7919 % BLOCKS];
  return sum;
}

int main(int argc, char **argv) {
  for (int i = 0; i < BLOCKS; i++)
    blocks[i] = calloc(2, sizeof(int));
  printf("%ld\n", visit());
  switch (atoi(argv[1])) {
  case 0: // none
    break;
  case 1: // use-after-free
    free(blocks[BLOCKS - 5]);
    break;
  case 2: // out-of-bounds
    blocks[BLOCKS - 5] += 2;
    break;
  }
  printf("%ld\n", visit());
  return 0;
}

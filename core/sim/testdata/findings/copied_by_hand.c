// Bytes and bits with no value may be moved by hand. Only their use is a fault.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct record {
  char name[6];
  long key, spare;
};

static void swap(void *a, void *b, size_t size) {
  unsigned char *x = a, *y = b;
  while (size--) {
    unsigned char held = *x;
    *x++ = *y;
    *y++ = held;
  }
}

int main(void) {
  struct record pair[2];
  for (int i = 0; i < 2; i++) {
    strcpy(pair[i].name, "a");
    pair[i].key = i;
  }
  swap(&pair[0], &pair[1], sizeof pair[0]);
  printf("%s %ld\n", pair[0].name, pair[0].key);
  printf("%ld\n", pair[1].spare); // want uninitialized: before it is given a value

  unsigned char *set = malloc(1);
  set[0] |= 1;
  set[0] &= ~2;
  if ((set[0] & 3) == 1)
    puts("known");
  if (set[0] & 4) // want uninitialized: value
    puts("unknown");
}

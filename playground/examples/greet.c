#include "greeting.h"
#include <stdio.h>

// A default, for when no other file defines it.
__attribute__((weak)) const char *greeting(void) { return "hello"; }

static int count = 1;

int main(void) {
  printf("%s %d\n", greeting(), count);
  return 0;
}

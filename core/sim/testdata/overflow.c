#include <limits.h>
#include <stdio.h>
#define N 2000
int main(int argc, char **argv) {
  int big = INT_MAX, hash = 1;
  long least = LONG_MIN;
  printf("%d\n", big + argc);         // want undefined-behavior: 2147483647 \+ 1 does not fit in 32 bits
  printf("%d\n", N * N * N);          // want undefined-behavior: 4000000 \* 2000
  printf("%d\n", 1 << (argc + 32));   // want undefined-behavior: a shift of 32 bits by 33
  printf("%d\n", 8 >> -argc);         // want undefined-behavior: by -1: the count must be from 0 to 31
  printf("%ld\n", -least);            // want undefined-behavior: does not fit in 64 bits
  printf("%d\n", (int)(1e10 * argc)); // want undefined-behavior: 1e\+10 is converted to a signed integer of 32 bits
  __int128 wide = (__int128)LONG_MAX << 64;
  wide += wide; // want undefined-behavior: signed overflow
  for (int i = 0; i < 1000; i++) hash *= 31; // want undefined-behavior: signed overflow

  // These are defined.
  signed char small = 127;
  unsigned modular = -1;
  small++;
  modular += 2;
  printf("%d %d %u %d\n", hash, small, modular, argc > 1 ? big + big : 0);
}

#include <complex.h>
#include <stdbool.h>
#include <stdint.h>
enum colour { RED, GREEN = 5, BELOW = -2 };
void stop(void) {}
int main(void) {
  unsigned big = 4000000000u;         // big: unsigned int = 4000000000
  unsigned long all = -1;             // all: unsigned long = 18446744073709551615
  short less = -3;                    // less: short = -3
  __int128 wide = -5;                 // wide: __int128 = -5
  bool yes = true;                    // yes: bool = true
  char letter = 'a';                  // letter: char = 97 'a'
  uint8_t small = 65;                 // small: uint8_t = 65
  enum colour c = GREEN;              // c: enum colour = GREEN
  enum colour below = BELOW;          // below: enum colour = BELOW
  enum colour odd = 3;                // odd: enum colour = 3
  const float half = 0.5f;            // half: const float = 0.5
  long double third = 0.25L;          // third: long double = 0.25
  int never;                          // never: int = not set
  int untaken;                        // untaken: int = not set
  int doubtful;                       // doubtful: int = not set
  if (less > 0) untaken = doubtful = 1;
  { int gone = 1; }
  int shadowed = 1;
  for (int i = 0; i < 2; i++) {       // i: int = 1
    int shadowed = 2;                 // shadowed: int = 2
    if (i) stop();
  }
  int later = less > 0 ? doubtful : 0;
  return later;
}

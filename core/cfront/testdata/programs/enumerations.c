// The types that enumerators have, both after their enumeration and within it.
#include <stdio.h>

enum past_int { INT_LAST = 0x7fffffff, INT_NEXT };
enum past_unsigned { UNSIGNED_LAST = 0xffffffffu, UNSIGNED_NEXT };
enum past_long { HUGE_FIRST = 0x8000000000000000ul, HUGE_NEXT };
enum negative { MINUS_TWO = -2, MINUS_ONE, ZERO };
enum mask { TOP_BIT = 0x80000000u, OTHER_BITS = ~TOP_BIT };
enum small : unsigned char { SMALL = 1, SMALL_SIZE = sizeof SMALL };
enum wide : unsigned long { LOW_BIT = 1, HIGH_BIT = LOW_BIT << 40 };

#define SHOW(name) printf("%s: %zu bytes, %s, %lx\n", #name, sizeof name, name < 0 ? "< 0" : ">= 0", (long)name)

int main(void) {
  SHOW(INT_NEXT);
  SHOW(UNSIGNED_NEXT);
  SHOW(HUGE_FIRST);
  SHOW(HUGE_NEXT);
  SHOW(MINUS_ONE);
  SHOW(ZERO);
  SHOW(TOP_BIT);
  SHOW(OTHER_BITS);
  SHOW(SMALL_SIZE);
  SHOW(HIGH_BIT);
}

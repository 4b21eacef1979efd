// The result of a mask, against zero on either side of each comparison.
#include <stdio.h>

#define COUNT(condition) if (condition) held = held * 3 + 1; else held *= 3;
#define AGAINST(zero, x) \
  COUNT((x) < zero) COUNT((x) <= zero) COUNT((x) > zero) COUNT((x) >= zero) \
  COUNT(zero < (x)) COUNT(zero <= (x)) COUNT(zero > (x)) COUNT(zero >= (x))
#define COMPARE(name, type) \
  unsigned long name(type a, type b) { \
    unsigned long held = 0; \
    type zero; \
    AGAINST(0, a & b) AGAINST((zero = 0), a & b) AGAINST(0, a - b) \
    return held; \
  }

COMPARE(ints, int)
COMPARE(longs, long)
COMPARE(unsigneds, unsigned)
COMPARE(unsigned_longs, unsigned long)

int main(void) {
  for (int a = -2; a <= 2; a++)
    for (int b = -2; b <= 2; b++)
      printf("%lu %lu %lu %lu\n", ints(a, b), longs(a, b), unsigneds(a, b), unsigned_longs(a, b));
}

// Overlapping copies that are larger than the pieces in which they are made.
#include <string.h>

enum { count = 150000 };
static int numbers[count];

int main(void) {
  for (int i = 0; i < count; i++) numbers[i] = i;
  for (int round = 0; round < 4; round++) {
    memmove(numbers + 1, numbers, sizeof numbers - sizeof(int));
    memmove(numbers, numbers + 1, sizeof numbers - sizeof(int));
  }
  for (int i = 0; i < count - 1; i++)
    if (numbers[i] != i) return 1;
}

#include <limits.h>
#include <stdlib.h>

int main(void) {
  long (*wide)(long) = labs;
  int (*narrow)(int) = abs;
  wide(INT_MIN);
  narrow(INT_MIN + 1);
  narrow(INT_MIN); // want undefined-behavior: no absolute value
}

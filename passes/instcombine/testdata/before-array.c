// A run lets a pointer step to just before its array, since so many programs do. So it does after the passes.
// RUN: heddle run -passes='default<O2>' %s | FileCheck %s
// CHECK: 4321
#include <stdio.h>

__attribute__((noinline)) int backwards(int *digits, int length) {
  int number = 0;
  for (int *p = digits + length - 1; p >= digits; p--)
    number = number * 10 + *p;
  return number;
}

int main(int argc, char **argv) {
  int digits[] = {1, 2, 3, 4};
  printf("%d\n", backwards(digits, 3 + argc));
}

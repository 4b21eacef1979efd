// A function's static variable is the device's own, even once the function is gone.
// RUN: not heddle run -passes='default<O2>' %s 2>&1 | FileCheck %s
#include <stdio.h>

static int next(void) {
  static int calls;
  return ++calls;
}

int main(void) {
  int onDevice;
#pragma omp target map(from : onDevice)
  onDevice = next();
  // CHECK: 'calls' is stale on the host
  printf("%d %d\n", onDevice, next());
}

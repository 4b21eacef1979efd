// Once meet is inlined, one thread has two barriers in a row, but the other has work between its own two.
// RUN: heddle run -passes='default<O2>' %s | FileCheck %s
#include <omp.h>
#include <stdio.h>

int made, seen;

static void meet(void) {
#pragma omp barrier
}

int main(void) {
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == 0) {
    made = 1;
    meet();
    meet();
    made = 2;
  } else {
    meet();
    seen = made;
    meet();
  }
  // CHECK: seen 1, made 2
  printf("seen %d, made %d\n", seen, made);
}

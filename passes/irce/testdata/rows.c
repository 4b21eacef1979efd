// RUN: heddle opt -S -passes='function(sroa,simplifycfg,instcombine,loop(loop-rotate,indvars),irce)' --explain %s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WHY
// Every bad index is reported after the passes as it is before them.
// RUN: not heddle run %s 2>&1 | FileCheck %s
// RUN: not heddle run -passes='default<O2>' %s 2>&1 | FileCheck %s
#include <stdio.h>

int grid[6][8], order[8] = {0, 1, 2, 3, 4, 5, 6, 8};
volatile int length = 8;

// WHY: :[[@LINE+3]]:{{.*}} loses the checks of its indices: a test before it
__attribute__((noinline)) void upwards(int row, int n) {
  for (int j = 0; j < n; j++)
    grid[row][j] += j;
}

__attribute__((noinline)) void downwards(int row, int from, int to) {
  for (int j = from; j > to; j--)
    grid[row][j] += 2;
}

__attribute__((noinline)) void by_threes(int row, int n) {
  for (int j = 0; j < n; j += 3)
    grid[row][j + 1] += 3;
}

// WHY: :[[@LINE+3]]:{{.*}} keeps the check of its index: {{.*}} does not move in equal steps
__attribute__((noinline)) void shuffled(int row, int n) {
  for (int j = 0; j < n; j++)
    grid[row][order[j]] += 5;
}

__attribute__((noinline)) void running(int row, int from, int n) {
  for (int j = from; j < n; j++)
    grid[row][j] =
      grid[row][j - 1] + 1;
}

__attribute__((noinline)) void shifted(int row, int n) {
  for (int j = 0; j < n; j++)
    grid[row][j] = grid[row][j + 1];
}

// WHY: :[[@LINE+3]]:{{.*}} its trip count is not known when it starts
__attribute__((noinline)) void until_zero(int row) {
  for (int j = 0; grid[row][j] < 0; j++)
    grid[row][j] = 1;
}

// CHECK-NOT: error
// CHECK: rows.c:14:{{.*}} index 8 is out of bounds
// CHECK: rows.c:19:{{.*}} index -1 is out of bounds
// CHECK: rows.c:24:{{.*}} index 10 is out of bounds
// CHECK: rows.c:30:{{.*}} index 8 is out of bounds
// CHECK: rows.c:36:{{.*}} index -1 is out of bounds
// CHECK: rows.c:41:{{.*}} index 8 is out of bounds
// CHECK-NOT: error
int main(void) {
  // Each function first goes to the very end of its row, and then one further.
  for (int over = 0; over <= 1; over++) {
    upwards(1, length + over);
    downwards(1, length - 1, -1 - over);
    by_threes(1, length + 1 + over);
    shuffled(1, length - 1 + over);
    running(1, 1 - over, length);
    shifted(1, length - 1 + over);
  }
  until_zero(1);
}

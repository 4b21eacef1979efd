// The counter leaps over its bound, so no test before the loop can vouch for the index.
// RUN: not heddle run -passes='default<O2>' %s 2>&1 | FileCheck %s

// CHECK: error: index 6 is out of bounds

int a[4][6];

__attribute__((noinline)) void fill(int row, int n) {
  for (int j = 0; j != n; j += 2)
    a[row][j] = j;
}

int main(int argc, char **argv) { fill(argc - 1, argc + 4); }

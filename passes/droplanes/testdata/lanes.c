// RUN: heddle opt -disable-output -passes='default<O2>' --explain %s 2>&1 | FileCheck %s --check-prefix=WHY
// The races between lanes are found after the passes as they are before them.
// RUN: not heddle check %s 2>&1 | FileCheck %s
// RUN: not heddle check -passes='default<O2>' %s 2>&1 | FileCheck %s
#define APART __attribute__((noinline)) void

int a[64], b[64];
struct { int x, y; } points[64];

// WHY-DAG: :[[@LINE+2]]:{{.*}} becomes a plain one
APART different_arrays(void) {
#pragma omp simd
  for (int i = 0; i < 63; i++) a[i] += b[i + 1];
}

// WHY-DAG: :[[@LINE+2]]:{{.*}} becomes a plain one
APART different_members(void) {
#pragma omp simd
  for (int i = 0; i < 63; i++) points[i + 1].x = points[i].y;
}

// WHY-DAG: :[[@LINE+2]]:{{.*}} becomes a plain one
APART far_enough(void) {
#pragma omp simd safelen(4)
  for (int i = 4; i < 64; i++) a[i] = a[i - 4] + 1;
}

// WHY-DAG: :[[@LINE+3]]:{{.*}} keeps its lanes: the store on line [[@LINE+4]] may write what the load on line
// CHECK-DAG: :[[@LINE+3]]:{{.*}} between simd lanes, 3 iterations apart
APART too_near(void) {
#pragma omp simd safelen(4)
  for (int i = 3; i < 64; i++) a[i] = a[i - 3] + 1;
}

// CHECK-DAG: :[[@LINE+3]]:{{.*}} between simd lanes, 2 iterations apart
APART through_pointers(int *to, const int *from) {
#pragma omp simd
  for (int i = 0; i < 32; i++) to[i] = from[i] + 1;
}

// CHECK-DAG: :[[@LINE+3]]:{{.*}} between simd lanes, 5 iterations apart
APART broken_promise(int *restrict to, const int *restrict from) {
#pragma omp simd
  for (int i = 0; i < 32; i++) to[i] = from[i] + 1;
}

// CHECK-DAG: :[[@LINE+3]]:{{.*}} between simd lanes, 1 iteration apart
APART same_element(void) {
#pragma omp simd
  for (int i = 0; i < 64; i++) b[i / 2] = i;
}

int main(void) {
  different_arrays();
  different_members();
  far_enough();
  too_near();
  through_pointers(a + 2, a);
  broken_promise(b + 5, b);
  same_element();
}

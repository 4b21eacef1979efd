// What a remark advises must work.
// RUN: heddle opt -disable-output -passes='sroa,loop-rotate,licm' --explain %s 2>&1 | FileCheck %s
// RUN: heddle opt -disable-output -passes='sroa,loop-rotate,licm' --explain -DADVISED=restrict %s 2>&1 | FileCheck %s --check-prefix=TAKEN

#ifndef ADVISED
#define ADVISED
#endif

// CHECK: may write *%k; restrict on %k would allow it
// TAKEN: load i32, ptr %k, align 4' is hoisted
void rows(int **m, int *ADVISED k, int n) {
  for (int i = 0; i < n; i++)
    m[i][0] += *k;
}

int *last;

// The rows may be copies of kept, which restrict allows.
// CHECK: may write *%kept, since they may point into the same object
void keeps(int **m, int *kept, int n) {
  last = kept;
  for (int i = 0; i < n; i++)
    m[i][0] += *kept;
}

; RUN: heddle opt -disable-output -passes='print<trip-counts;memdep>' %s 2>&1 | FileCheck %s

; CHECK: %loop: trip count 10
; CHECK: %v = load i8, ptr %p, align 1:
; CHECK-DAG: has its bytes from 'store i8 0, ptr %p, align 1' in %entry
; CHECK-DAG: may be changed by 'store i8 %v, ptr %q, align 1' in %loop
define void @f(ptr %p, ptr %q) {
entry:
  store i8 0, ptr %p
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %v = load i8, ptr %p
  store i8 %v, ptr %q
  %next = add i8 %i, 1
  %again = icmp ult i8 %next, 10
  br i1 %again, label %loop, label %exit
exit:
  ret void
}

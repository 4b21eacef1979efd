; RUN: opt -S -passes=mem2reg < %s | FileCheck %s

define i32 @pick(i1 %c) {
; CHECK-LABEL: define i32 @pick(
; CHECK-NOT: alloca
entry:
  %slot = alloca i32
  store i32 1, ptr %slot
  br i1 %c, label %then, label %join

then:
  store i32 2, ptr %slot
  br label %join

join:
; CHECK: [[V:%.*]] = phi i32 [ 2, %then ], [ 1, %entry ]
; CHECK-NEXT: ret i32 [[V]]
  %v = load i32, ptr %slot
  ret i32 %v
}

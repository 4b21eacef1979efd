; RUN: heddle opt -disable-output -passes=tailcallelim --explain %s 2>&1 | FileCheck %s

; CHECK: the call of @grows stays: each call takes an amount of the stack that is not known
define void @grows(i32 %n) {
  alloca i8, i32 %n
  call void @grows(i32 %n)
  ret void
}

; A function that wrote only through its argument writes a global once that stands for the argument.
; RUN: opt -S -passes='ipsccp,deadargelim,function(gvn)' %s | FileCheck %s

@g = global i32 0

define internal void @set(ptr %p, i32 %v) memory(argmem: write) {
  store i32 %v, ptr %p
  ret void
}

; CHECK-LABEL: @caller(
; CHECK: call void @set(i32 %v)
; CHECK: ret i32 %now
define i32 @caller(i32 %v) {
  store i32 1, ptr @g
  call void @set(ptr @g, i32 %v) memory(argmem: write)
  %now = load i32, ptr @g
  ret i32 %now
}

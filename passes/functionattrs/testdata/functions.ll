; RUN: opt -S -passes=function-attrs %s | FileCheck %s

@global = global i32 0

declare void @unknown()
declare void @abort() cold noreturn nounwind

; CHECK: Function Attrs: mustprogress nofree norecurse nosync nounwind willreturn memory(none)
; CHECK-NEXT: @only_locals(
define void @only_locals() {
  %local = alloca i32
  store i32 1, ptr %local
  ret void
}

; CHECK: Function Attrs: {{.*}} memory(read, argmem: write, inaccessiblemem: none
; CHECK-NEXT: @copies(
define void @copies(ptr %p) {
  %v = load i32, ptr @global
  store i32 %v, ptr %p
  ret void
}

; A loop may never end.
; CHECK: Function Attrs: nofree norecurse nosync nounwind memory(none)
; CHECK-NEXT: @loops(
define void @loops(i1 %c) {
  br label %loop
loop:
  br i1 %c, label %loop, label %end
end:
  ret void
}

; CHECK: Function Attrs: mustprogress nofree norecurse nounwind willreturn{{$}}
; CHECK-NEXT: @fences(
define void @fences() {
  fence seq_cst
  ret void
}

; CHECK: Function Attrs: cold noreturn nounwind
; CHECK-NEXT: @fails(
define void @fails() {
  call void @abort()
  unreachable
}

; Functions in a cycle share what any of them does.
; CHECK: Function Attrs: nofree nosync nounwind memory(write, argmem: none
; CHECK-NEXT: @ping(
define void @ping() {
  call void @pong()
  ret void
}

define void @pong() {
  store i32 1, ptr @global
  call void @ping()
  ret void
}

; CHECK: Function Attrs: mustprogress
; CHECK-NOT: convergent
; CHECK-SAME: memory(none)
; CHECK-NEXT: @alone(
define void @alone() convergent {
  ret void
}

; CHECK: define void @calls_unknown() {
define void @calls_unknown() {
  call void @unknown()
  ret void
}

; Another copy of this may have been optimised less.
; CHECK: define linkonce_odr void @inexact() {
define linkonce_odr void @inexact() {
  ret void
}

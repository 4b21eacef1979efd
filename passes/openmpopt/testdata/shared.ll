; A shared variable is noalias only if nothing can write it while the region runs.
; RUN: heddle opt -S -passes=openmp-opt %s | FileCheck %s

@kept = global ptr null

declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare void @serial()

define void @forks() {
  %read = alloca i32
  %written = alloca i32
  %twice = alloca i32
  %escaped = alloca i32
  store i32 1, ptr %read
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 2, ptr @before, ptr %read, ptr %escaped)
  call void @serial()
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 5, ptr @body, ptr %read, ptr %written, ptr %twice, ptr %twice, ptr %escaped)
  ret void
}

; CHECK: define internal void @before(ptr %thread, ptr %member, ptr %read, ptr %escaped)
define internal void @before(ptr %thread, ptr %member, ptr %read, ptr %escaped) {
  store i32 2, ptr %read
  store ptr %escaped, ptr @kept
  ret void
}

; CHECK: define internal void @body(ptr %thread, ptr %member, ptr noalias readonly %read, ptr %written, ptr %one, ptr %other, ptr %escaped)
define internal void @body(ptr %thread, ptr %member, ptr %read, ptr %written, ptr %one, ptr %other, ptr %escaped) {
  %a = load i32, ptr %read
  %b = load i32, ptr %written
  %c = load i32, ptr %one
  %d = load i32, ptr %escaped
  store i32 %a, ptr %written
  store i32 %b, ptr %other
  ret void
}

; RUN: heddle opt -disable-output -passes=openmp-opt,verify --explain %s 2>&1 | FileCheck %s --implicit-check-not=become

declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare void @__kmpc_push_num_threads(ptr, i32, i32)

define internal void @body(ptr %thread, ptr %member, ptr %shared) {
  store i32 1, ptr %shared
  ret void
}

; CHECK: the parallel region stays as it is: a clause, such as num_threads, sets up its team
define void @clause(ptr %p) {
  call void @__kmpc_push_num_threads(ptr null, i32 0, i32 2)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 1, ptr @body, ptr %p)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 1, ptr @body, ptr %p)
  ret void
}

; CHECK: not merged with the one before: it does not follow that on every path
define void @choice(ptr %p, i1 %c) {
  br i1 %c, label %one, label %other
one:
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 1, ptr @body, ptr %p)
  ret void
other:
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 1, ptr @body, ptr %p)
  ret void
}

; The runtime can pass a number for a pointer, but a direct call could not.
define void @mistyped(i64 %address) {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 1, ptr @body, i64 %address)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr null, i32 1, ptr @body, i64 %address)
  ret void
}

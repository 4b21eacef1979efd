; Each thread of a team prints its number. This is what
; `#pragma omp parallel` becomes: a function, and a call that forks it.

@place = private constant [23 x i8] c";unknown;unknown;0;0;;\00"
@ident = private constant { i32, i32, i32, i32, ptr } { i32 0, i32 2, i32 0, i32 22, ptr @place }
@format = private constant [22 x i8] c"hello from thread %d\0A\00"

define i32 @main() {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr @ident, i32 0, ptr @region)
  ret i32 0
}

define internal void @region(ptr %global_id, ptr %bound_id) {
  %me = call i32 @omp_get_thread_num()
  call i32 (ptr, ...) @printf(ptr @format, i32 %me)
  ret void
}

declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare i32 @omp_get_thread_num()
declare i32 @printf(ptr, ...)

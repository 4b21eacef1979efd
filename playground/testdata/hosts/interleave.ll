; Four threads print their numbers eight times each, in the order that the seed picks.
@ident = private constant { i32, i32, i32, i32, ptr } zeroinitializer
@format = private constant [3 x i8] c"%d\00"

define i32 @main() {
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr @ident, i32 0, ptr @region)
  ret i32 0
}

define internal void @region(ptr %global_id, ptr %bound_id) {
entry:
  %me = call i32 @omp_get_thread_num()
  br label %loop

loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i32 (ptr, ...) @printf(ptr @format, i32 %me)
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, 8
  br i1 %more, label %loop, label %done

done:
  ret void
}

declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare i32 @omp_get_thread_num()
declare i32 @printf(ptr, ...)

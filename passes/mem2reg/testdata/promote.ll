; RUN: opt -S -passes=mem2reg %s | FileCheck %s
; RUN: heddle opt -passes=mem2reg --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

declare void @use(ptr)

; CHECK-LABEL: @count(
; CHECK-NOT: alloca
; CHECK: [[I:%.*]] = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK-NEXT: %next = add i32 [[I]], 1
define i32 @count(i32 %n) {
entry:
  %i = alloca i32
  store i32 0, ptr %i
  br label %loop
loop:
  %old = load i32, ptr %i
  %next = add i32 %old, 1
  store i32 %next, ptr %i
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}

; CHECK-LABEL: @stays(
; CHECK-NEXT: %escapes = alloca
; CHECK-NEXT: %volatile = alloca
define i32 @stays() {
  %escapes = alloca i32
  %volatile = alloca i32
  call void @use(ptr %escapes)
  %v = load volatile i32, ptr %volatile
  ret i32 %v
}

; CHECK-LABEL: @stays_too(
; CHECK-NEXT: %parts = alloca
; CHECK-NEXT: %punned = alloca
; CHECK: %late = alloca
; WHY: %escapes stays in memory: its address is passed to @use
; WHY: %volatile stays in memory: it has a volatile load
; WHY: %parts stays in memory: it is accessed in parts
; WHY: %punned stays in memory: it has a store of float, which is not its type
; WHY: %late stays in memory: it is not in the entry block
define void @stays_too() {
  %parts = alloca [2 x i32]
  %punned = alloca i32
  %second = getelementptr i32, ptr %parts, i64 1
  store i32 1, ptr %second
  store float 1.0, ptr %punned
  br label %next
next:
  %late = alloca i32
  store i32 1, ptr %late
  ret void
}

; Only the variable that is read after the two ways meet gets a phi.
; CHECK-LABEL: @pruned(
; CHECK: end:
; CHECK-NEXT: %live.0 = phi i32 [ 2, %then ], [ 1, %entry ]
; CHECK-NEXT: ret i32 %live.0
define i32 @pruned(i1 %c) {
entry:
  %live = alloca i32
  %dead = alloca i32
  store i32 1, ptr %live
  store i32 1, ptr %dead
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %live
  store i32 2, ptr %dead
  br label %end
end:
  %v = load i32, ptr %live
  ret i32 %v
}

; Promoting the pointer frees what it points to. Lifetime markers and atomics keep nothing in memory.
; CHECK-LABEL: @through_a_pointer(
; CHECK-NEXT: ret i32 %x
define i32 @through_a_pointer(i32 %x) {
  %target = alloca i32
  %pointer = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %target)
  store ptr %target, ptr %pointer
  %p = load ptr, ptr %pointer
  store atomic i32 %x, ptr %p seq_cst, align 4
  %v = load i32, ptr %target
  ret i32 %v
}

; CHECK-LABEL: @never_written(
; CHECK-NEXT: ret i32 undef
define i32 @never_written() {
  %a = alloca i32
  %v = load i32, ptr %a
  ret i32 %v
}

; CHECK-LABEL: @promise(
; CHECK-NEXT: [[NONNULL:%.*]] = icmp ne ptr %p, null
; CHECK-NEXT: call void @llvm.assume(i1 [[NONNULL]])
; CHECK-NEXT: ret ptr %p
define ptr @promise(ptr %p) {
  %a = alloca ptr
  store ptr %p, ptr %a
  %v = load ptr, ptr %a, !nonnull !{}, !noundef !{}
  ret ptr %v
}

; RUN: opt -S -passes=dce %s | FileCheck %s
; RUN: heddle opt -passes=dce --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

declare i32 @pure() nounwind willreturn memory(read)
declare i32 @writes() nounwind willreturn
declare i32 @throws() willreturn memory(none)
declare i32 @hangs() nounwind memory(none)

; What only a dead instruction used goes with it. So does a division that may trap.
; CHECK-LABEL: @chain(
; CHECK-NEXT: ret void
define void @chain(ptr %p, i32 %x) {
  %a = load i32, ptr %p
  %b = sdiv i32 %a, %x
  %c = call i32 @pure()
  %d = add i32 %b, %c
  %e = load atomic i32, ptr %p unordered, align 4
  call void @llvm.assume(i1 true)
  ret void
}

; CHECK-LABEL: @markers(
; CHECK-NEXT: %used = alloca
; CHECK-NEXT: @llvm.lifetime.start.p0(ptr %used)
; CHECK-NEXT: store
; CHECK-NEXT: ret void
define void @markers() {
  %unused = alloca i32
  %used = alloca i32
  call void @llvm.lifetime.start.p0(ptr %unused)
  call void @llvm.lifetime.start.p0(ptr %used)
  store i32 1, ptr %used
  call void @llvm.lifetime.end.p0(ptr %unused)
  ret void
}

; CHECK-LABEL: @effects(
; CHECK-NEXT: %volatile =
; CHECK-NEXT: %acquire =
; CHECK-NEXT: %update =
; CHECK-NEXT: %w =
; CHECK-NEXT: %t =
; CHECK-NEXT: %h =
; CHECK-NEXT: @llvm.assume(i1 %c)
; WHY: %volatile has no use, but stays: it is volatile or orders other accesses
; WHY: %w has no use, but stays: it may write memory
; WHY: %t has no use, but stays: it may throw
; WHY: %h has no use, but stays: it may never return
define void @effects(ptr %p, i1 %c) {
  %volatile = load volatile i32, ptr %p
  %acquire = load atomic i32, ptr %p acquire, align 4
  %update = atomicrmw add ptr %p, i32 0 monotonic
  %w = call i32 @writes()
  %t = call i32 @throws()
  %h = call i32 @hangs()
  call void @llvm.assume(i1 %c)
  ret void
}

; Values that only use each other still have uses.
; CHECK-LABEL: @cycle(
; CHECK: %i = phi
; CHECK-NEXT: %next = add
define void @cycle() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  br label %loop
}

; Where ours is more careful than LLVM's.
; RUN: heddle opt -S -passes=gvn %s | FileCheck %s

@guarded = global i32 0

; A lock touches only its argument, but others write while it waits.
define void @lock(ptr %l) memory(argmem: readwrite) {
  atomicrmw xchg ptr %l, i32 1 acquire
  ret void
}

; CHECK-LABEL: @locked(
; CHECK: ret i32 %v
define i32 @locked(ptr noalias %l) {
  store i32 1, ptr @guarded
  call void @lock(ptr %l)
  %v = load i32, ptr @guarded
  ret i32 %v
}

; Poison in the upper half would spoil the lower.
; CHECK-LABEL: @wide(
; CHECK: %low = load i32
define i32 @wide(ptr %p, ptr noalias %q) {
  %all = load i64, ptr %p
  store i64 %all, ptr %q
  %low = load i32, ptr %p
  ret i32 %low
}

; The scope promises nothing about the store of an earlier iteration.
; CHECK-LABEL: @scoped(
; CHECK: call void @llvm.experimental.noalias.scope.decl
; CHECK: store i32 %v, ptr %q
define void @scoped(ptr %p, ptr %q, i1 %more) {
entry:
  store i32 1, ptr %p
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %v = load i32, ptr %p, !alias.scope !0
  store i32 %v, ptr %q, !noalias !0
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

declare void @barrier() convergent
declare void @work()
declare i32 @throws(i32) memory(none)

; Other threads use a restrict parameter between two barriers. Any other call leaves it alone.
; CHECK-LABEL: @phases(
; CHECK-NOT: %same
; CHECK: %new = load
define i32 @phases(ptr noalias %p) {
  store i32 1, ptr %p
  call void @work()
  %same = load i32, ptr %p
  call void @barrier()
  %new = load i32, ptr %p
  %sum = add i32 %same, %new
  ret i32 %sum
}

; If the call throws, the store has been made.
; CHECK-LABEL: @early(
; CHECK: store i32 1
; CHECK-NEXT: call i32 @throws
define i32 @early(i1 %c, i32 %x) {
entry:
  br i1 %c, label %once, label %never
once:
  %first = call i32 @throws(i32 %x)
  br label %join
never:
  br label %join
join:
  store i32 1, ptr @guarded
  %second = call i32 @throws(i32 %x)
  ret i32 %second
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}

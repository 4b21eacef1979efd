; Where ours is more careful than LLVM's.
; RUN: heddle opt -S -passes=dse %s | FileCheck %s
; RUN: heddle opt -S -passes='early-cse<memssa>' %s | FileCheck %s --check-prefix=CSE

declare void @share(ptr)
declare void @__kmpc_barrier(ptr, i32) nounwind

define void @post(ptr captures(none) %flag) nounwind willreturn nosync memory(argmem: readwrite) {
  store atomic i32 1, ptr %flag monotonic, align 4
  ret void
}

; Another thread may be waiting for the one flag, but not for the other.
; CHECK-LABEL: @signals(
; CHECK: call void @post(ptr %shared)
; CHECK-NEXT: ret void
define void @signals() {
  %shared = alloca i32
  %private = alloca i32
  call void @share(ptr %shared)
  call void @post(ptr %shared)
  call void @post(ptr %private)
  ret void
}

; CHECK-LABEL: @phases(
; CHECK-NEXT: store i32 1
define void @phases(ptr noalias %p) {
  store i32 1, ptr %p
  call void @__kmpc_barrier(ptr null, i32 0)
  store i32 2, ptr %p
  ret void
}

; Allocated memory takes the type of each store, so %p may be %q.
; CHECK-LABEL: @retyped(
; CHECK: store float
; CHECK-NEXT: store i32 1
; CSE-LABEL: @retyped(
; CSE: store float
; CSE-NEXT: store i32 1
define void @retyped(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !3
  store float 2.0, ptr %q, !tbaa !4
  store i32 1, ptr %p, !tbaa !3
  ret void
}

; A length is unsigned, and an index is not.
; CHECK-LABEL: @narrow_length(
; CHECK-NEXT: getelementptr inbounds i8, ptr %p, i64 150
define void @narrow_length(ptr %p) {
  call void @llvm.memset.p0.i8(ptr %p, i8 1, i8 200, i1 false)
  call void @llvm.memset.p0.i8(ptr %p, i8 2, i8 150, i1 false)
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

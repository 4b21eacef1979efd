; Allocated memory takes the type of each store, so %q may be %from.
; RUN: heddle opt -S -passes=memcpyopt %s | FileCheck %s

; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %copy,
define void @f(ptr noalias %to, ptr %from, ptr %q) {
  %copy = alloca i32
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr %from, i64 4, i1 false), !tbaa !3
  store float 2.0, ptr %q, !tbaa !4
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %copy, i64 4, i1 false)
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}

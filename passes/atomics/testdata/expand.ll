; RUN: heddle opt -passes=expand-atomics,verify %s | FileCheck %s

; A failed attempt only reads, so it does not release. Other atomics stay.
; CHECK-LABEL: @add(
; CHECK: %guess = load atomic i32, ptr %p monotonic
; CHECK: %expected = phi i32 [ %guess, %entry ], [ %found, %atomicrmw.start ]
; CHECK-NEXT: %new = add i32 %expected, 2
; CHECK-NEXT: cmpxchg ptr %p, i32 %expected, i32 %new acq_rel acquire
; CHECK: br i1 %success, label %atomicrmw.end, label %atomicrmw.start
; CHECK: fence seq_cst
; CHECK-NEXT: ret i32 %expected
define i32 @add(ptr %p) {
entry:
  %old = atomicrmw add ptr %p, i32 2 acq_rel
  fence seq_cst
  ret i32 %old
}

; A float is compared as bits, or a NaN would never be what was expected.
; CHECK-LABEL: @float(
; CHECK: [[OLD:%.*]] = bitcast i32 %expected to float
; CHECK-NEXT: %new = fadd float [[OLD]], %x
; CHECK-NEXT: [[BITS:%.*]] = bitcast float %new to i32
; CHECK-NEXT: cmpxchg volatile ptr %p, i32 %expected, i32 [[BITS]] syncscope("agent") release monotonic
; CHECK: ret float [[OLD]]
define float @float(ptr %p, float %x) {
  %old = atomicrmw volatile fadd ptr %p, float %x syncscope("agent") release
  ret float %old
}

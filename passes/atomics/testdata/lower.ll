; RUN: opt -S -passes=lower-atomic,verify %s | FileCheck %s

; CHECK-LABEL: @plain(
; CHECK-NEXT: %v = load volatile i32, ptr %p, align 4
; CHECK-NEXT: store i32 %v, ptr %p, align 4
; CHECK-NEXT: ret void
define void @plain(ptr %p) {
  %v = load atomic volatile i32, ptr %p acquire, align 4
  fence seq_cst
  store atomic i32 %v, ptr %p syncscope("singlethread") release, align 4
  ret void
}

; CHECK-LABEL: @add(
; CHECK-NEXT: [[OLD:%.*]] = load i32, ptr %p
; CHECK-NEXT: [[NEW:%.*]] = add i32 [[OLD]], 2
; CHECK-NEXT: store i32 [[NEW]], ptr %p
; CHECK-NEXT: ret i32 [[OLD]]
define i32 @add(ptr %p) {
  %old = atomicrmw add ptr %p, i32 2 acq_rel
  ret i32 %old
}

; CHECK-LABEL: @others(
; CHECK: [[BOTH:%.*]] = and i32 {{%.*}}, %x
; CHECK-NEXT: xor i32 [[BOTH]], -1
; CHECK: [[KEEP:%.*]] = icmp ule i32 [[OLD:%.*]], %x
; CHECK-NEXT: select i1 [[KEEP]], i32 [[OLD]], i32 %x
; CHECK: [[WRAP:%.*]] = icmp uge i32 {{%.*}}, %x
; CHECK-NEXT: select i1 [[WRAP]], i32 0,
; CHECK: call float @llvm.maxnum.f32(
define void @others(ptr %p, i32 %x) {
  atomicrmw nand ptr %p, i32 %x monotonic
  atomicrmw umin ptr %p, i32 %x monotonic
  atomicrmw uinc_wrap ptr %p, i32 %x monotonic
  atomicrmw fmax ptr %p, float 1.0 monotonic
  ret void
}

; CHECK-LABEL: @exchange(
; CHECK-NEXT: [[OLD:%.*]] = load i32, ptr %p
; CHECK-NEXT: [[SAME:%.*]] = icmp eq i32 [[OLD]], 1
; CHECK-NEXT: [[NEW:%.*]] = select i1 [[SAME]], i32 2, i32 [[OLD]]
; CHECK-NEXT: store i32 [[NEW]], ptr %p
; CHECK-NEXT: [[HALF:%.*]] = insertvalue { i32, i1 } poison, i32 [[OLD]], 0
; CHECK-NEXT: insertvalue { i32, i1 } [[HALF]], i1 [[SAME]], 1
define { i32, i1 } @exchange(ptr %p) {
  %pair = cmpxchg ptr %p, i32 1, i32 2 seq_cst monotonic
  ret { i32, i1 } %pair
}

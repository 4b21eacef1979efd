; RUN: opt -S -passes=lower-atomic %s | FileCheck %s --check-prefix=LOWER
; RUN: opt -S -passes=expand-atomics %s | FileCheck %s --check-prefix=EXPAND

; LOWER: [[OLD:%.*]] = load i32, ptr %p
; LOWER-NEXT: [[NEW:%.*]] = add i32 [[OLD]], 2
; LOWER-NEXT: store i32 [[NEW]], ptr %p
; LOWER-NEXT: ret i32 [[OLD]]
; EXPAND: [[OLD:%.*]] = phi i32
; EXPAND-NEXT: [[NEW:%.*]] = add i32 [[OLD]], 2
; EXPAND-NEXT: cmpxchg{{.*}} ptr %p, i32 [[OLD]], i32 [[NEW]] acq_rel acquire
; EXPAND: fence seq_cst
define i32 @add(ptr %p) {
  %old = atomicrmw add ptr %p, i32 2 acq_rel
  fence seq_cst
  ret i32 %old
}

; The stages within a group are pieced together from copies. In each, the address of a block must
; name that stage's block, and an intrinsic must be declared from the pass that first calls it.
; RUN: heddle opt -passes=dce,lower-atomic,simplifycfg -print-after-all %s 2>&1 | FileCheck %s

; CHECK-LABEL: IR Dump After dce
; CHECK: @label = global ptr blockaddress(@0, %1)
; CHECK-NOT: llvm.maxnum
; CHECK-LABEL: IR Dump After lower-atomic
; CHECK: @label = global ptr blockaddress(@0, %1)
; CHECK: call void @0(ptr %p)
; CHECK: declare float @llvm.maxnum.f32
; CHECK-LABEL: IR Dump After simplifycfg
@label = global ptr blockaddress(@0, %2)

define void @0(ptr %p) {
  %1 = add i32 1, 2
  br label %2
2:
  %old = atomicrmw fmax ptr %p, float 1.0 monotonic
  call void @0(ptr %p)
  ret void
}

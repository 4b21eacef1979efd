; RUN: opt -S -passes=lower-atomic,verify %s | FileCheck %s
; RUN: heddle opt -passes=expand-atomics,verify %s | FileCheck %s

; CHECK-LABEL: @strict(
; CHECK: call float @llvm.experimental.constrained.fadd.f32({{.*}} %v, metadata !"round.dynamic", metadata !"fpexcept.strict") #[[STRICT:[0-9]+]]
; CHECK: call <2 x half> @llvm.experimental.constrained.fsub.v2f16({{.*}} %h, metadata !"round.dynamic", metadata !"fpexcept.strict") #[[STRICT]]
; CHECK: call float @llvm.experimental.constrained.maxnum.f32({{.*}} %v, metadata !"fpexcept.strict") #[[STRICT]]
; CHECK: call float @llvm.experimental.constrained.minnum.f32({{.*}} %v, metadata !"fpexcept.strict") #[[STRICT]]
; CHECK: call float @llvm.maximum.f32({{.*}} %v) #[[STRICT]]
; CHECK: call i32 @llvm.usub.sat.i32({{.*}} 1) #[[STRICT]]
define void @strict(ptr %p, float %v, <2 x half> %h) strictfp {
  atomicrmw fadd ptr %p, float %v seq_cst
  atomicrmw fsub ptr %p, <2 x half> %h seq_cst
  atomicrmw fmax ptr %p, float %v seq_cst
  atomicrmw fmin ptr %p, float %v seq_cst
  atomicrmw fmaximum ptr %p, float %v seq_cst
  atomicrmw usub_sat ptr %p, i32 1 seq_cst
  ret void
}

; CHECK-LABEL: @relaxed(
; CHECK: = fadd float
; CHECK: call float @llvm.maxnum.f32({{.*}} %v){{$}}
define void @relaxed(ptr %p, float %v) {
  atomicrmw fadd ptr %p, float %v seq_cst
  atomicrmw fmax ptr %p, float %v seq_cst
  ret void
}

; CHECK: attributes #[[STRICT]] = { strictfp }

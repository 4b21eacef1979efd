; RUN: opt -S -passes=mem2reg,instsimplify,simplifycfg,dce,lower-atomic,verify %s | FileCheck %s
; RUN: heddle opt -passes=dce --explain %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: heddle opt -passes=drop-optnone,dce %s | FileCheck %s --check-prefix=DROPPED

; Optimisations leave the function alone, but a lowering does not.
; CHECK-LABEL: @spared(
; CHECK-NEXT: %local = alloca i32
; CHECK-NEXT: %unused = add i32 1, 2
; CHECK-NEXT: br label %end
; CHECK-NOT: fence
; CHECK: attributes #0 = { noinline optnone }

; WHY: remark: @spared is left alone: it is optnone

; DROPPED-LABEL: @spared(
; DROPPED-NEXT: br label %end
; DROPPED: attributes #0 = { noinline }
define void @spared() noinline optnone {
  %local = alloca i32
  %unused = add i32 1, 2
  br label %end
end:
  fence seq_cst
  ret void
}

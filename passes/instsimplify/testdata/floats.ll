; RUN: opt -S -passes=instsimplify %s | FileCheck %s

declare void @use(...)

; CHECK-LABEL: @constants(
define void @constants() {
  %r1 = fadd double 1.5, 2.0
  call void (...) @use(double %r1)
  ; CHECK: @use(double 3.500000e+00)
  %r2 = fcmp olt double 1.0, 2.0
  call void (...) @use(i1 %r2)
  ; CHECK: @use(i1 true)
  %r3 = sitofp i32 -3 to double
  call void (...) @use(double %r3)
  ; CHECK: @use(double -3.000000e+00)
  %r4 = fptosi double 2.5 to i32
  call void (...) @use(i32 %r4)
  ; CHECK: @use(i32 2)
  %r5 = fptosi double 300.0 to i8
  call void (...) @use(i8 %r5)
  ; CHECK: @use(i8 poison)
  ret void
}

; CHECK-LABEL: @identities(
define void @identities(double %x) {
  %r1 = fadd double %x, -0.0
  call void (...) @use(double %r1)
  ; CHECK: @use(double %x)
  %r2 = fsub double %x, 0.0
  call void (...) @use(double %r2)
  ; CHECK: @use(double %x)
  %r3 = fmul double 1.0, %x
  call void (...) @use(double %r3)
  ; CHECK: @use(double %x)
  %minus = fneg double %x
  %r4 = fneg double %minus
  call void (...) @use(double %r4)
  ; CHECK: @use(double %x)
  ret void
}

; These differ for -0, an infinity or a NaN.
; CHECK-LABEL: @left_alone(
define void @left_alone(double %x) {
  %r1 = fadd double %x, 0.0
  call void (...) @use(double %r1)
  ; CHECK: @use(double %r1)
  %r2 = fmul double %x, 0.0
  call void (...) @use(double %r2)
  ; CHECK: @use(double %r2)
  %r3 = fsub double %x, %x
  call void (...) @use(double %r3)
  ; CHECK: @use(double %r3)
  %r4 = fcmp oeq double %x, %x
  call void (...) @use(i1 %r4)
  ; CHECK: @use(i1 %r4)
  ret void
}

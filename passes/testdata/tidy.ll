; RUN: opt -S -passes=instsimplify %s | FileCheck %s --check-prefix=SIMPLE
; RUN: opt -S -passes=dce %s | FileCheck %s --check-prefix=DCE
; RUN: opt -S -passes=simplifycfg %s | FileCheck %s --check-prefix=CFG
; RUN: opt -S -passes=globaldce %s | FileCheck %s --check-prefix=GLOBAL
; RUN: opt -S -passes=strip %s | FileCheck %s --check-prefix=STRIP

; GLOBAL-NOT: @unused
; GLOBAL: @kept =
; GLOBAL-NOT: @ping
@unused = internal global ptr @ping
@kept = global i32 0

define internal void @ping() {
  call void @ping()
  ret void
}

; SIMPLE-LABEL: @identities(
; SIMPLE-NEXT: %sum = fadd double %f, 0.000000e+00
; SIMPLE-NEXT: store double %sum
; SIMPLE-NEXT: ret i32 %x
; STRIP: @identities(i32 %0, double %1, ptr %2)
define i32 @identities(i32 %x, double %f, ptr %p) {
  %zero = sub i32 %x, %x
  %same = or i32 %x, %zero
  %sum = fadd double %f, 0.0
  store double %sum, ptr %p
  ret i32 %same
}

; DCE-LABEL: @dead(
; DCE-NEXT: load volatile
; DCE-NEXT: ret void
define void @dead(ptr %p) {
  %a = load i32, ptr %p
  %b = add i32 %a, 1
  %c = load volatile i32, ptr %p
  ret void
}

; CFG-LABEL: @straight(
; CFG-NEXT: entry:
; CFG-NEXT: ret i32 1
define i32 @straight() {
entry:
  br i1 true, label %taken, label %never
taken:
  br label %end
never:
  br label %end
end:
  %v = phi i32 [ 1, %taken ], [ 2, %never ]
  ret i32 %v
}

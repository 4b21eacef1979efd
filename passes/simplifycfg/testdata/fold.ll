; RUN: opt -S -passes=simplifycfg,verify %s | FileCheck %s

declare void @work(i32)
declare void @exit() noreturn
declare void @safe() nounwind
declare i32 @personality(...)

; CHECK-LABEL: @constant_branch(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret i32 1
define i32 @constant_branch() {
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

; CHECK-LABEL: @constant_switch(
; CHECK-NEXT: entry:
; CHECK-NEXT: call void @work(i32 2)
; CHECK-NEXT: ret void
; CHECK-NEXT: }
define void @constant_switch() {
entry:
  switch i32 2, label %other [ i32 1, label %other  i32 2, label %two ]
two:
  call void @work(i32 2)
  ret void
other:
  call void @work(i32 0)
  ret void
}

; The condition goes with the branch.
; CHECK-LABEL: @same_targets(
; CHECK-NEXT: entry:
; CHECK-NEXT: ret void
define void @same_targets(i32 %x) {
entry:
  %c = icmp eq i32 %x, 0
  br i1 %c, label %end, label %end
end:
  ret void
}

; CHECK-LABEL: @after_noreturn(
; CHECK-NEXT: call void @exit()
; CHECK-NEXT: unreachable
; CHECK-NEXT: }
define void @after_noreturn() {
  call void @exit()
  call void @work(i32 1)
  br label %loop
loop:
  br label %loop
}

; CHECK-LABEL: @invokes(
; CHECK-NEXT: entry:
; CHECK-NEXT: call void @safe()
; CHECK-NEXT: invoke void @work(i32 1)
define void @invokes() personality ptr @personality {
entry:
  invoke void @safe() to label %next unwind label %pad
next:
  invoke void @work(i32 1) to label %end unwind label %pad
end:
  ret void
pad:
  %exception = landingpad { ptr, i32 } cleanup
  call void @work(i32 2)
  resume { ptr, i32 } %exception
}

; An endless loop is behaviour too.
; CHECK-LABEL: @forever(
; CHECK: loop:
; CHECK-NEXT: br label %loop
define void @forever() {
  br label %loop
loop:
  br label %loop
}

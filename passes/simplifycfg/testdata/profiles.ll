; RUN: opt -S -passes=simplifycfg,verify %s | FileCheck %s

declare void @effect(i32) nounwind
declare i32 @personality(...)

; CHECK-LABEL: @diamond(
; CHECK: select i1 %c, i32 %sum, i32 %x, !prof ![[OFTEN:[0-9]+]]
define i32 @diamond(i1 %c, i32 %x) {
  br i1 %c, label %then, label %else, !prof !0
then:
  %sum = add i32 %x, 1
  br label %end
else:
  br label %end
end:
  %r = phi i32 [ %sum, %then ], [ %x, %else ]
  ret i32 %r
}

; A branch that is hardly ever taken is cheaper than a select...
; CHECK-LABEL: @rare(
; CHECK: br i1 %c, label %then, label %end, !prof ![[RARELY:[0-9]+]]
define i32 @rare(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !1
then:
  %sum = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %sum, %then ], [ %x, %entry ]
  ret i32 %r
}

; ...unless it cannot be predicted.
; CHECK-LABEL: @unpredictable(
; CHECK: select i1 %c, i32 %sum, i32 %x, !prof ![[RARELY]], !unpredictable
define i32 @unpredictable(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %end, !prof !1, !unpredictable !{}
then:
  %sum = add i32 %x, 1
  br label %end
end:
  %r = phi i32 [ %sum, %then ], [ %x, %entry ]
  ret i32 %r
}

; CHECK-LABEL: @bypassed(
; CHECK: br i1 %c, label %end, label %work, !prof ![[OFTEN]]
define void @bypassed(i1 %c) {
  br i1 %c, label %empty, label %work, !prof !0
empty:
  br label %end
work:
  call void @effect(i32 0)
  br label %end
end:
  call void @effect(i32 1)
  ret void
}

; CHECK-LABEL: @folded(
; CHECK: call void @effect(i32 0)
; CHECK-NEXT: br label %loop, !llvm.loop !{{[0-9]+}}, !annotation !{{[0-9]+$}}
define void @folded() {
  br label %loop
loop:
  call void @effect(i32 0)
  br i1 true, label %loop, label %end, !prof !0, !llvm.loop !2, !annotation !{!"note"}
end:
  ret void
}

; A call has one weight: how often it ran, if that fits in 32 bits.
; CHECK-LABEL: @invokes(
; CHECK: call void @effect(i32 0), !prof ![[SUM:[0-9]+]]
; CHECK-NEXT: call void %f() #{{[0-9]+}}, !prof ![[COUNT:[0-9]+]]
; CHECK-NEXT: call void @effect(i32 1){{$}}
define void @invokes(ptr %f) personality ptr @personality {
  invoke void @effect(i32 0) to label %second unwind label %pad, !prof !0
second:
  invoke void %f() nounwind to label %third unwind label %pad, !prof !{!"VP", i32 0, i64 100, i64 123, i64 60}
third:
  invoke void @effect(i32 1) to label %end unwind label %pad, !prof !{!"branch_weights", i32 -1, i32 3}
end:
  ret void
pad:
  landingpad { ptr, i32 } cleanup
  ret void
}

; CHECK-DAG: ![[OFTEN]] = !{!"branch_weights", i32 7, i32 3}
; CHECK-DAG: ![[RARELY]] = !{!"branch_weights", !"expected", i32 1, i32 2000}
; CHECK-DAG: ![[SUM]] = !{!"branch_weights", i32 10}
; CHECK-DAG: ![[COUNT]] = !{!"branch_weights", i32 100}
!0 = !{!"branch_weights", i32 7, i32 3}
!1 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!2 = distinct !{!2}

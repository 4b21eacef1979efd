; RUN: opt -S -passes=loop-rotate %s | FileCheck %s
; RUN: heddle opt --prove -disable-output -passes=loop-rotate %s

declare void @work(i8)
declare i1 @vote() convergent

; CHECK-LABEL: @guarded(
; CHECK: icmp slt i8 0, %n
; CHECK: body.lr.ph:
; CHECK: %next = add nsw i8
; CHECK-NEXT: {{%.*}} = icmp slt i8 %next, %n
; CHECK-NEXT: br i1 {{%.*}}, label %body, {{.*}} !llvm.loop
define i8 @guarded(i8 %n) {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, %n
  br i1 %more, label %body, label %end
body:
  call void @work(i8 %i)
  %next = add nsw i8 %i, 1
  br label %test, !llvm.loop !0
end:
  ret i8 %i
}

; CHECK-LABEL: @sure_to_run(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %body
define void @sure_to_run() {
entry:
  br label %test
test:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i8 %i, 3
  br i1 %more, label %body, label %end
body:
  call void @work(i8 %i)
  %next = add nsw i8 %i, 1
  br label %test
end:
  ret void
}

; Two phis that trade values, and a second exit that sees one of them.
; CHECK-LABEL: @swap(
; CHECK-COUNT-2: icmp ult
define i8 @swap(i8 %x, i8 %y, i1 %stop) {
entry:
  br label %test
test:
  %a = phi i8 [ %x, %entry ], [ %b, %latch ]
  %b = phi i8 [ %y, %entry ], [ %a, %latch ]
  %more = icmp ult i8 %a, %b
  br i1 %more, label %body, label %end
body:
  br i1 %stop, label %end, label %latch
latch:
  call void @work(i8 %a)
  br label %test
end:
  ret i8 %b
}

; CHECK-LABEL: @tests_at_its_bottom(
; CHECK-NEXT: entry:
; CHECK-NEXT: br label %body
define void @tests_at_its_bottom(i1 %again) {
entry:
  br label %body
body:
  call void @work(i8 0)
  br i1 %again, label %body, label %end
end:
  ret void
}

; CHECK-LABEL: @convergent_test(
; CHECK: call i1 @vote()
; CHECK-NOT: call i1 @vote()
; CHECK: ret void
define void @convergent_test() convergent {
entry:
  br label %test
test:
  %more = call i1 @vote()
  br i1 %more, label %body, label %end
body:
  call void @work(i8 0)
  br label %test
end:
  ret void
}

!0 = distinct !{!0}

; The first %same is the first %next, which nothing but the body uses.
; CHECK-LABEL: @folded(
; CHECK: add i8 %start, 1
define void @folded(i8 %start, i1 %more) {
entry:
  br label %head
head:
  %i = phi i8 [ %start, %entry ], [ %next, %body ]
  %factor = phi i8 [ 1, %entry ], [ %i, %body ]
  %next = add i8 %i, 1
  %same = mul i8 %next, %factor
  br i1 %more, label %body, label %exit
body:
  call void @work(i8 %same)
  br label %head
exit:
  ret void
}

; The types are so narrow that the prover sees every iteration.
; RUN: heddle opt --prove -S -passes=indvars,loop-deletion %s | FileCheck %s

; CHECK-LABEL: @triangle(
; CHECK-NOT: phi
; CHECK: ret i3
define i3 @triangle(i3 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i3 [ 0, %entry ], [ %next, %body ]
  %sum = phi i3 [ 0, %entry ], [ %more.sum, %body ]
  %more = icmp ult i3 %i, %n
  br i1 %more, label %body, label %end
body:
  %more.sum = add i3 %sum, %i
  %next = add i3 %i, 1
  br label %loop
end:
  ret i3 %sum
}

; A step that is poison does no harm if the loop does not run.
; CHECK-LABEL: @down_by_two(
; CHECK-NOT: phi
; CHECK: freeze i3 %step
define i3 @down_by_two(i3 noundef %from, i3 noundef %to, i3 %step) {
entry:
  br label %loop
loop:
  %i = phi i3 [ %from, %entry ], [ %next, %body ]
  %x = phi i3 [ 1, %entry ], [ %more.x, %body ]
  %more = icmp sge i3 %i, %to
  br i1 %more, label %body, label %end
body:
  %more.x = add i3 %x, %step
  %next = add nsw i3 %i, -2
  br label %loop
end:
  ret i3 %x
}

; This never ends if %n is 7.
; CHECK-LABEL: @up_to_and_including(
; CHECK: %i = phi
define i3 @up_to_and_including(i3 noundef %n) {
entry:
  br label %loop
loop:
  %i = phi i3 [ 0, %entry ], [ %next, %loop ]
  %next = add i3 %i, 1
  %more = icmp ule i3 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i3 %i
}

; One bit cannot hold the 2 by which the count is halved.
; CHECK-LABEL: @one_bit(
; CHECK-NOT: udiv
; CHECK: ret i3
define i3 @one_bit(i1 noundef %last) {
entry:
  br label %loop
loop:
  %bit = phi i1 [ false, %entry ], [ %flipped, %loop ]
  %i = phi i3 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i3 [ 0, %entry ], [ %more, %loop ]
  %flipped = add i1 %bit, true
  %next = add i3 %i, 1
  %more = add i3 %sum, %next
  %goesOn = icmp ne i1 %bit, %last
  br i1 %goesOn, label %loop, label %exit
exit:
  ret i3 %more
}

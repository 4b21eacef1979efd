; RUN: heddle opt -S -passes=jump-threading %s | FileCheck %s
; RUN: heddle opt --explain -disable-output -passes=jump-threading %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: heddle opt --prove -disable-output -passes=jump-threading %s

declare void @work()
declare void @meet() convergent

; CHECK-LABEL: @status(
; CHECK: join.thread:
; CHECK: %kept.thread = add i8 -1, %x
; CHECK: br label %repair
; CHECK: end:
; CHECK: phi i8
; WHY: %left goes on to %repair through a copy of %join
define i8 @status(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @work()
  br label %join
right:
  br label %join
join:
  %status = phi i8 [ -1, %left ], [ %x, %right ]
  %kept = add i8 %status, %x
  %fails = icmp slt i8 %status, 0
  br i1 %fails, label %repair, label %end
repair:
  call void @work()
  br label %end
end:
  ret i8 %kept
}

; CHECK-LABEL: @both_edges(
; CHECK-NOT: %fails
; CHECK: ret
; WHY: is known on every edge that is left
define i8 @both_edges(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @work()
  br label %join
right:
  br label %join
join:
  %status = phi i8 [ -1, %left ], [ 0, %right ]
  %kept = add i8 %status, %x
  %fails = icmp slt i8 %status, 0
  br i1 %fails, label %repair, label %end
repair:
  call void @work()
  br label %end
end:
  ret i8 %kept
}

; CHECK-LABEL: @select(
; CHECK: br i1 %d
; CHECK-NOT: select i1
; CHECK: ret
; WHY: the select %order becomes a branch
define i8 @select(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @work()
  %order = select i1 %d, i8 -1, i8 1
  br label %join
right:
  br label %join
join:
  %status = phi i8 [ %order, %left ], [ %x, %right ]
  %kept = add i8 %status, %x
  %fails = icmp slt i8 %status, 0
  br i1 %fails, label %repair, label %end
repair:
  call void @work()
  br label %end
end:
  ret i8 %kept
}

; CHECK-LABEL: @unknown(
; CHECK-NOT: thread
; CHECK: ret
define i8 @unknown(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @work()
  br label %join
right:
  br label %join
join:
  %status = phi i8 [ -1, %left ], [ %x, %right ]
  %kept = add i8 %status, %x
  %fails = icmp slt i8 %kept, 0
  br i1 %fails, label %repair, label %end
repair:
  call void @work()
  br label %end
end:
  ret i8 %kept
}

; CHECK-LABEL: @convergent(
; CHECK-NOT: thread
; CHECK: ret
define i8 @convergent(i1 %c, i1 %d, i8 %x) {
entry:
  br i1 %c, label %left, label %right
left:
  call void @work()
  br label %join
right:
  br label %join
join:
  %status = phi i8 [ -1, %left ], [ %x, %right ]
  %kept = add i8 %status, %x
  call void @meet()
  %fails = icmp slt i8 %status, 0
  br i1 %fails, label %repair, label %end
repair:
  call void @work()
  br label %end
end:
  ret i8 %kept
}

; CHECK-LABEL: @same_condition(
; CHECK-NOT: br i1 %c, label %yes
; CHECK: ret
define i8 @same_condition(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  call void @work()
  br label %join
join:
  %kept = phi i8 [ 1, %left ], [ %x, %entry ]
  br i1 %c, label %yes, label %end
yes:
  call void @work()
  br label %end
end:
  ret i8 %kept
}

; CHECK-LABEL: @state(
; CHECK: br label %one
; CHECK: switch
define i8 @state(i1 %c, i8 %x) {
entry:
  br i1 %c, label %left, label %join
left:
  call void @work()
  br label %join
join:
  %state = phi i8 [ 1, %left ], [ %x, %entry ]
  switch i8 %state, label %other [ i8 1, label %one
                                   i8 2, label %one ]
one:
  %kept = phi i8 [ %state, %join ], [ %state, %join ]
  ret i8 %kept
other:
  ret i8 0
}

; CHECK-LABEL: @not_past_a_header(
; CHECK-NOT: thread
; CHECK: ret
define void @not_past_a_header() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i8 %i, 3
  br i1 %more, label %body, label %end
body:
  call void @work()
  %next = add i8 %i, 1
  br label %loop
end:
  ret void
}

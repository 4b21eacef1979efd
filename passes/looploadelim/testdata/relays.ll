; RUN: heddle opt -S -passes=loop-load-elim %s | FileCheck %s
; RUN: heddle opt --explain -disable-output -passes=loop-load-elim %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: heddle opt --prove -disable-output -passes=loop-load-elim %s

declare void @unknown()

; CHECK-LABEL: @upwards(
; CHECK: %load_initial = load i16
; CHECK: %store_forwarded = phi i16 [ %load_initial, %entry ], [ %y, %loop ]
; CHECK-NOT: load
; CHECK: ret
; WHY: is made once, before the loop at %loop
define void @upwards(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @downwards(
; CHECK: %store_forwarded = phi
define void @downwards(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 4, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, -1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  %more = icmp sgt i64 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @by_pointer(
; CHECK: %store_forwarded = phi
define void @by_pointer(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %at = phi ptr [ %p, %entry ], [ %ahead, %loop ]
  %next = add nsw i64 %i, 1
  %x = load i16, ptr %at
  %y = add i16 %x, 3
  %ahead = getelementptr inbounds i8, ptr %at, i64 2
  store i16 %y, ptr %ahead
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @past_a_store_far_ahead(
; CHECK: %store_forwarded = phi
define void @past_a_store_far_ahead(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  %far = getelementptr inbounds i16, ptr %to, i64 1
  store i16 0, ptr %far
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_past_another_pointer(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
; WHY: stays, though it reads what the last iteration stored: {{.*}} restrict on %p
define void @not_past_another_pointer(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  store i16 0, ptr %q
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_past_a_store_to_half_of_it(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
define void @not_past_a_store_to_half_of_it(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  %half = getelementptr inbounds i8, ptr %to, i64 1
  store i8 0, ptr %half
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_past_a_fence(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
define void @not_past_a_fence(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  fence acquire
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_past_a_call(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
define void @not_past_a_call(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  call void @unknown()
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_if_volatile(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
define void @not_if_volatile(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load volatile i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_from_two_iterations_ago(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
define void @not_from_two_iterations_ago(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %from, i64 2
  store i16 %y, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_from_a_store_that_may_be_skipped(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
; WHY: is not made in every one
define void @not_from_a_store_that_may_be_skipped(ptr %p, i1 %c) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %latch ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  br i1 %c, label %then, label %latch
then:
  store i16 %y, ptr %to
  br label %latch
latch:
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @not_in_steps_of_unknown_size(
; CHECK-NOT: store_forwarded
; CHECK: %x = load
define void @not_in_steps_of_unknown_size(ptr %p, i64 %step) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, %step
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  %y = add i16 %x, 3
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  store i16 %y, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

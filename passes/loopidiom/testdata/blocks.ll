; RUN: heddle opt -S -passes=loop-idiom %s | FileCheck %s
; RUN: heddle opt --explain -disable-output -passes=loop-idiom %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: heddle opt --prove -disable-output -passes=loop-idiom %s

; CHECK-LABEL: @shifts_down(
; CHECK: call void @llvm.memmove
; CHECK-NOT: store
; CHECK: ret
; WHY: the store becomes a memmove
define void @shifts_down(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %next
  %to = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  store i16 %x, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @shifts_up(
; CHECK: call void @llvm.memmove
; CHECK-NOT: store
; CHECK: ret
define void @shifts_up(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 4, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, -1
  %from = getelementptr inbounds i16, ptr %p, i64 %next
  %to = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  store i16 %x, ptr %to
  %more = icmp sgt i64 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @smears_its_first_element(
; CHECK-NOT: call
; CHECK: store
define void @smears_its_first_element(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %i
  %to = getelementptr inbounds i16, ptr %p, i64 %next
  %x = load i16, ptr %from
  store i16 %x, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @shifts_and_uses_what_it_reads(
; CHECK-NOT: call
; CHECK: store
define i16 @shifts_and_uses_what_it_reads(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds i16, ptr %p, i64 %next
  %to = getelementptr inbounds i16, ptr %p, i64 %i
  %x = load i16, ptr %from
  store i16 %x, ptr %to
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret i16 %x
}

; CHECK-LABEL: @clears_each_field(
; CHECK: call void @llvm.memset
; CHECK-NOT: store
; CHECK: ret
define void @clears_each_field(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %x = getelementptr inbounds { i16, i16 }, ptr %p, i64 %i, i32 0
  %y = getelementptr inbounds { i16, i16 }, ptr %p, i64 %i, i32 1
  store i16 0, ptr %y
  store i16 0, ptr %x
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @clears_one_field(
; CHECK-NOT: call
; CHECK: store
define void @clears_one_field(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %x = getelementptr inbounds { i16, i16 }, ptr %p, i64 %i, i32 0
  %y = getelementptr inbounds { i16, i16 }, ptr %p, i64 %i, i32 1
  store i16 0, ptr %x
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @fills_fields_differently(
; CHECK-NOT: call
; CHECK: store
define void @fills_fields_differently(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %x = getelementptr inbounds { i16, i16 }, ptr %p, i64 %i, i32 0
  %y = getelementptr inbounds { i16, i16 }, ptr %p, i64 %i, i32 1
  store i16 -1, ptr %y
  store i16 0, ptr %x
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @copies_structs(
; CHECK: call void @llvm.memcpy
; CHECK: loop:
; CHECK-NOT: call
; CHECK: ret
define void @copies_structs(ptr noalias %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds [3 x i8], ptr %q, i64 %i
  %to = getelementptr inbounds [3 x i8], ptr %p, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 3, i1 false)
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @copies_structs_that_may_overlap(
; CHECK-NOT: call
; CHECK: loop:
; CHECK: call void @llvm.memcpy
; WHY: does not become one memcpy: its two arrays may overlap
define void @copies_structs_that_may_overlap(ptr %p, ptr %q) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %from = getelementptr inbounds [3 x i8], ptr %q, i64 %i
  %to = getelementptr inbounds [3 x i8], ptr %p, i64 %i
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 3, i1 false)
  %more = icmp ult i64 %next, 4
  br i1 %more, label %loop, label %end
end:
  ret void
}

; CHECK-LABEL: @clears_up_to_an_end(
; CHECK: call void @llvm.memset
; CHECK-NOT: store
; CHECK: br i1 false
define void @clears_up_to_an_end(ptr %p, i2 %n) {
entry:
  %length = zext i2 %n to i64
  %limit = getelementptr inbounds i8, ptr %p, i64 %length
  br label %loop
loop:
  %at = phi ptr [ %p, %entry ], [ %next, %loop ]
  store i16 0, ptr %at
  %next = getelementptr inbounds i8, ptr %at, i64 2
  %more = icmp ult ptr %next, %limit
  br i1 %more, label %loop, label %end
end:
  ret void
}

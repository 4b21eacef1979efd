; RUN: opt -S -passes=mem2reg %s | FileCheck %s

declare void @use(ptr)

; CHECK-LABEL: @count(
; CHECK-NOT: alloca
; CHECK: [[I:%.*]] = phi i32 [ 0, %entry ], [ %next, %loop ]
; CHECK-NEXT: %next = add i32 [[I]], 1
define i32 @count(i32 %n) {
entry:
  %i = alloca i32
  store i32 0, ptr %i
  br label %loop
loop:
  %old = load i32, ptr %i
  %next = add i32 %old, 1
  store i32 %next, ptr %i
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %end
end:
  ret i32 %next
}

; CHECK-LABEL: @stays(
; CHECK-NEXT: %escapes = alloca
; CHECK-NEXT: %volatile = alloca
define i32 @stays() {
  %escapes = alloca i32
  %volatile = alloca i32
  call void @use(ptr %escapes)
  %v = load volatile i32, ptr %volatile
  ret i32 %v
}

; RUN: opt -S -passes=simplifycfg,verify %s | FileCheck %s
; RUN: heddle opt -passes=simplifycfg --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

declare void @work(i32)

; CHECK-LABEL: @diamond(
; CHECK-NEXT: entry:
; CHECK-NEXT: %more = add i32 %x, 1
; CHECK-NEXT: %v = select i1 %c, i32 %more, i32 0
; CHECK-NEXT: ret i32 %v
; WHY: the br in %entry is removed: both ways lead to %end without an effect, so a select will do
define i32 @diamond(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %else
then:
  %more = add i32 %x, 1
  br label %end
else:
  br label %end
end:
  %v = phi i32 [ %more, %then ], [ 0, %else ]
  ret i32 %v
}

; A division may trap, and a load may fault, so each stays behind its test.
; CHECK-LABEL: @guarded(
; CHECK: divide:
; CHECK-NEXT: sdiv
; CHECK: read:
; CHECK-NEXT: load
define i32 @guarded(i1 %c, i1 %d, i32 %x, ptr %p) {
entry:
  br i1 %c, label %divide, label %middle
divide:
  %quotient = sdiv i32 1, %x
  br label %middle
middle:
  %v = phi i32 [ %quotient, %divide ], [ 0, %entry ]
  br i1 %d, label %read, label %end
read:
  %loaded = load i32, ptr %p
  br label %end
end:
  %w = phi i32 [ %loaded, %read ], [ %v, %middle ]
  ret i32 %w
}

; CHECK-LABEL: @empty_block(
; CHECK: br i1 %c, label %busy, label %end
; WHY: %entry goes straight to %end: %empty is empty
define void @empty_block(i1 %c) {
entry:
  br i1 %c, label %busy, label %empty
busy:
  call void @work(i32 1)
  br label %end
empty:
  br label %end
end:
  ret void
}

; Coming from %yes, the condition is known. This is how C's && and || look.
; CHECK-LABEL: @known_condition(
; CHECK: call void @work(i32 1)
; CHECK-NEXT: br label %then
define void @known_condition(i1 %c, ptr %p) {
entry:
  br i1 %c, label %yes, label %maybe
yes:
  call void @work(i32 1)
  br label %test
maybe:
  %d = load volatile i1, ptr %p
  br label %test
test:
  %either = phi i1 [ true, %yes ], [ %d, %maybe ]
  br i1 %either, label %then, label %end
then:
  call void @work(i32 2)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @address_taken(
; CHECK-NEXT: store ptr blockaddress(@address_taken, %label)
; CHECK: label:
define void @address_taken(ptr %p) {
  store ptr blockaddress(@address_taken, %label), ptr %p
  br label %label
label:
  call void @work(i32 1)
  ret void
}

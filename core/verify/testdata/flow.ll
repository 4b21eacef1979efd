define i32 @f() {
  %x = add i32 %y, 1
  %y = add i32 %x, 1
  ret i32 %y
}

define i32 @f() {
  %x = add i32 %x, 1
  ret i32 %x
}

define i32 @f(i1 %c) {
  br i1 %c, label %then, label %join
then:
  %x = add i32 1, 1
  br label %join
join:
  ret i32 %x
}

define void @f() {
entry:
  br label %entry
}

define i32 @f(i1 %c) {
entry:
  br i1 %c, label %then, label %join
then:
  br label %join
join:
  %x = phi i32 [ 1, %then ]
  ret i32 %x
}

define i32 @f() {
entry:
  br label %join
other:
  ret i32 0
join:
  %x = phi i32 [ 1, %entry ], [ 2, %other ]
  ret i32 %x
}

define i32 @f(i1 %c) {
entry:
  br i1 %c, label %join, label %join
join:
  %x = phi i32 [ 1, %entry ], [ 2, %entry ]
  ret i32 %x
}

define i32 @f() {
entry:
  br label %next
next:
  %x = add i32 1, 1
  %y = phi i32 [ 1, %entry ]
  ret i32 %y
}

declare void @g()
define void @f() personality ptr @g {
  invoke void @g() to label %out unwind label %out
out:
  ret void
}

declare void @g()
define void @f() {
  invoke void @g() to label %out unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret void
out:
  ret void
}

declare i32 @g()
define i32 @f() personality ptr @g {
  %x = invoke i32 @g() to label %out unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup
  ret i32 %x
out:
  ret i32 %x
}

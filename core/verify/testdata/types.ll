define i32 @f(i64 %x) {
  ret i64 %x
}

define void @f(float %x) {
  %y = add float %x, %x
  ret void
}

define void @f(i32 %x) {
  %y = fadd i32 %x, %x
  ret void
}

define void @f(i32 %x) {
  %y = zext i32 %x to i16
  ret void
}

define void @f(i32 %x) {
  %y = bitcast i32 %x to i64
  ret void
}

define void @f(i32 %x) {
  %y = select i32 %x, i32 1, i32 2
  ret void
}

define void @f(i32 %x) {
  %y = load i32, i32 %x
  ret void
}

%hidden = type opaque
define void @f() {
  %y = alloca %hidden
  ret void
}

define void @f(i32 %x) {
  switch i32 %x, label %out [ i32 1, label %out
                              i32 1, label %out ]
out:
  ret void
}

declare void @f(i32 nonnull)

declare void @f(i32 zeroext signext)

declare void @f(ptr, ptr, ptr sret(i32))

declare i64 @f(i32 returned)

define void @f() optnone {
  ret void
}

define void @f() noinline alwaysinline {
  ret void
}

declare i32 @g()
define i32 @f() {
  %x = musttail call i32 @g()
  %y = add i32 %x, 1
  ret i32 %y
}

declare float @llvm.sqrt.f32(double)
define void @f() {
  %x = call float @llvm.sqrt.f32(double 1.0)
  ret void
}

define void @f(ptr %p, i1 %volatile) {
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 4, i1 %volatile)
  ret void
}

define void @llvm.mine() {
  ret void
}

declare void @llvm.trap()
@handler = global ptr @llvm.trap

declare void @g()
define void @f() {
  call void @g() [ "deopt"(), "deopt"() ]
  ret void
}

define void @f() {
  call void asm "", "r"()
  ret void
}

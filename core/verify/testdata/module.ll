declare internal void @f()

@x = common global i32 1

@x = appending global i32 0

@x = internal hidden global i32 0

@a = alias i32, ptr @b
@b = alias i32, ptr @a

@x = external global i32
@a = alias i32, ptr @x

$c = comdat any
@x = external global i32, comdat($c)

@llvm.used = appending global [1 x i32] [i32 0]

!llvm.module.flags = !{!0}
!0 = !{i32 99, !"flag", i32 1}

!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"flag", i32 1}
!1 = !{i32 1, !"flag", i32 2}

!llvm.module.flags = !{!0}
!0 = !{i32 3, !"needs", !{!"absent", i32 1}}

define void @f(ptr %p) {
  %x = load i32, ptr %p, !range !{i32 1, i32 1}
  ret void
}

define void @f(i1 %c) {
  br i1 %c, label %out, label %out, !prof !{!"branch_weights", i32 1}
out:
  ret void
}

%point = type { i32, i32 }
%box = type { %point, i8 }
@a = global %box zeroinitializer
declare %point @llvm.ssa.copy.s_points(%point)
define void @f(ptr byval(%point)) {
  call %point @llvm.ssa.copy.s_points(%point poison)
  ret void
}
;---
%pair = type { i32, i32 }
%box = type { %pair, i16 }
%point = type { float }
@b = global %box { %pair { i32 1, i32 2 }, i16 3 }
declare %point @llvm.ssa.copy.s_points(%point)
define void @g(ptr sret(%pair) %p) {
  %second = getelementptr %pair, ptr %p, i32 0, i32 1
  call %point @llvm.ssa.copy.s_points(%point poison)
  ret void
}

@g = global [4 x i32] zeroinitializer
@a = global i8 trunc (i32 257 to i8)
@b = global float bitcast (i32 1065353216 to float)
@c = global i32 trunc (i64 ptrtoint (ptr @g to i64) to i32)
@d = global i64 add (i64 ptrtoint (ptr @g to i64), i64 0)
@e = global <2 x i8> xor (<2 x i8> <i8 1, i8 2>, <2 x i8> splat (i8 3))
@f = global ptr getelementptr ([4 x i32], ptr @g, i64 0, i64 0)
@h = global <2 x ptr> getelementptr (i32, ptr @g, <2 x i64> <i64 1, i64 2>)
@i = global [2 x i8] [i8 104, i8 105]
@j = global { i32, ptr } { i32 0, ptr null }
@k = global <2 x i32> insertelement (<2 x i32> <i32 7, i32 8>, i32 7, i32 1)
define <vscale x 2 x i32> @l() { ret <vscale x 2 x i32> shufflevector (<vscale x 2 x i32> insertelement (<vscale x 2 x i32> poison, i32 5, i64 0), <vscale x 2 x i32> poison, <vscale x 2 x i32> zeroinitializer) }
@m = global i128 u0xFFFFFFFFFFFFFFFFF
@n = global i8 300
@o = global half 0.5
@p = global ptr inttoptr (i64 0 to ptr)

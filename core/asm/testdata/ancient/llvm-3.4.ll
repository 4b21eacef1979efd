; opt no longer reads any of this.
%pair = type { i32, i32 }

@format = constant [3 x i8] c"%d\00"
@other = alias weak [3 x i8]* @format
@llvm.global_ctors = appending global [1 x { i32, void ()* }] [{ i32, void ()* } { i32 1, void ()* @start }]

declare void @start()
declare i32 @printf(i8*, ...)

define i32 @main(%pair* byval %p, i32** %q) {
  %field = getelementptr inbounds %pair* %p, i32 0, i32 1
  %x = load i32* %field, align 4, !note !0
  %r = load volatile i32** %q
  call i32 (i8*, ...)* @printf(i8* getelementptr ([3 x i8]* @format, i32 0, i32 1), i32 %x)
  ret i32 %x
}

!0 = metadata !{metadata !"old", i32 1}

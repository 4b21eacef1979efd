; Prints what is not UTF-8, what JSON must escape, and what it need not.
@text = private constant [18 x i8] c"caf\E9 \FF\01\22\5C<\C3\A9\E2\80\A8\ED\B2\00"

define i32 @main() {
  call i32 @puts(ptr @text)
  ret i32 3
}

declare i32 @puts(ptr)

define i32 @main() {
  %block = call ptr @malloc(i64 4)
  call void @free(ptr %block)
  store i32 1, ptr %block
  ret i32 0
}

declare ptr @malloc(i64)
declare void @free(ptr)

; RUN: opt -S -passes=inferattrs %s | FileCheck %s
; RUN: heddle opt -passes=inferattrs --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

target triple = "x86_64-unknown-linux-gnu"

; CHECK: Function Attrs: {{.*}}nounwind willreturn memory(argmem: read)
; CHECK-NEXT: declare i64 @strlen(ptr captures(none))
declare i64 @strlen(ptr)

; CHECK: declare noalias noundef ptr @malloc(i64 noundef)
declare ptr @malloc(i64)

; One line of the table serves every precision.
; CHECK: Function Attrs: {{.*}}nounwind willreturn memory(errnomem: write)
; CHECK-NEXT: declare float @sqrtf(float)
declare float @sqrtf(float)

; Attributes that follow from the given ones are added to any declaration.
; CHECK: Function Attrs: mustprogress nofree willreturn memory(read)
; CHECK-NEXT: declare void @unknown()
declare void @unknown() willreturn memory(read)

; CHECK: declare void @puts(double){{$}}
; WHY: @puts is not taken for the library's function: that has the type i32 (ptr)
declare void @puts(double)

; CHECK: declare i32 @strcmp(ptr, ptr)
; WHY: @strcmp is not taken for the library's function: it is nobuiltin
declare i32 @strcmp(ptr, ptr) nobuiltin

; CHECK: define i32 @atoi(ptr %text) {
define i32 @atoi(ptr %text) {
  ret i32 0
}

; RUN: opt -S -passes='inferattrs,cgscc(function-attrs),rpo-function-attrs' %s | FileCheck %s
; RUN: heddle opt -passes=function-attrs --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

@flag = global i32 0

declare i64 @strlen(ptr)

; CHECK: memory(argmem: read)
; CHECK: define i64 @measure(ptr readonly captures(none) %text)
define i64 @measure(ptr %text) {
  %length = call i64 @strlen(ptr %text)
  ret i64 %length
}

; CHECK: define noundef nonnull ptr @fill(ptr noundef nonnull returned writeonly captures(ret: address, provenance) initializes((0, 4)) %p)
define ptr @fill(ptr noundef nonnull %p) {
  store i32 1, ptr %p
  ret ptr %p
}

; CHECK-NOT: Function Attrs
; CHECK: define weak i32 @replaceable()
define weak i32 @replaceable() {
  ret i32 0
}

define void @g() {
  store atomic i32 1, ptr @flag seq_cst, align 4
  ret void
}

; WHY: remark: @f is not nosync: it calls @g (line [[@LINE+2]]), which has a seq_cst store (line [[@LINE-4]])
define void @f() {
  call void @g()
  ret void
}

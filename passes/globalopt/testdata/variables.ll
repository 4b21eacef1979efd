; RUN: heddle opt -passes=globalopt %s | FileCheck %s
; RUN: heddle opt -disable-output -passes=globalopt --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

; WHY: @lent stays as it is: its address goes where it cannot be followed
; WHY: @flag stays as it is: an access of it is volatile or atomic

; CHECK-NOT: {{@unread|@reset}}
; CHECK: @table = internal constant
; CHECK-NEXT: @written = internal global
; CHECK-NEXT: @lent = internal global
; CHECK-NEXT: @flag = internal global
; CHECK-NEXT: @root = internal global
; CHECK-NEXT: @public = global
; CHECK-NOT: store i32 5
; CHECK: store i32 %x, ptr @written
; CHECK: call void @use(i32 5, i32 11, i32 %c, i32 %d, i32 %e, i32 %f, ptr @lent)

@unread = internal global i32 0
@reset = internal global i32 5
@table = internal global [2 x i32] [i32 10, i32 11]
@written = internal global i32 0
@lent = internal global i32 0
@flag = internal global i32 0
@root = internal global ptr null
@public = global i32 1

declare void @use(i32, i32, i32, i32, i32, i32, ptr)

define void @f(i32 %x, i64 %i, ptr %p) {
  store i32 %x, ptr @unread
  store i32 5, ptr @reset
  store i32 %x, ptr @written
  store atomic i32 1, ptr @flag release, align 4
  store ptr %p, ptr @root
  %a = load i32, ptr @reset
  %b = load i32, ptr getelementptr (i8, ptr @table, i64 4)
  %some = getelementptr i32, ptr @table, i64 %i
  %c = load i32, ptr %some
  %d = load i32, ptr @written
  %e = load i32, ptr @lent
  %f = load i32, ptr @public
  call void @use(i32 %a, i32 %b, i32 %c, i32 %d, i32 %e, i32 %f, ptr @lent)
  ret void
}

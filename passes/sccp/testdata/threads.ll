; The address of a thread-local variable is another in the thread that loads it.
; RUN: heddle opt -passes=ipsccp %s | FileCheck %s

@mine = thread_local global [2 x i32] zeroinitializer
@lent = internal global ptr undef

define void @lends() {
  store ptr getelementptr (i8, ptr @mine, i64 4), ptr @lent
  ret void
}

; CHECK: ret ptr %theirs
define ptr @borrows() {
  %theirs = load ptr, ptr @lent
  ret ptr %theirs
}

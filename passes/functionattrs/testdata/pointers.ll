; RUN: opt -S -passes=function-attrs %s | FileCheck %s

@slot = global ptr null

declare noalias ptr @malloc(i64)
declare void @demands(ptr nonnull noundef)

; CHECK: @accesses(ptr readnone captures(none) %unused, ptr readonly captures(none) %in,
; CHECK-SAME: ptr writeonly captures(none) initializes((0, 4)) %out, ptr %kept)
define void @accesses(ptr %unused, ptr %in, ptr %out, ptr %kept) {
  %v = load i32, ptr %in
  store i32 %v, ptr %out
  store ptr %kept, ptr @slot
  ret void
}

; CHECK: @is_null(ptr readnone captures(address_is_null) %p)
define i1 @is_null(ptr %p) {
  %c = icmp eq ptr %p, null
  ret i1 %c
}

; Only the bytes that every path writes are initialised.
; CHECK: @partly(ptr writeonly captures(none) initializes((4, 8)) %p, i1 %c)
define void @partly(ptr %p, i1 %c) {
  %second = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %second
  br i1 %c, label %then, label %end
then:
  store i32 1, ptr %p
  br label %end
end:
  ret void
}

; CHECK: @passes_on(ptr nonnull %first, ptr %second)
define void @passes_on(ptr %first, ptr %second) {
  call void @demands(ptr %first)
  call void @demands(ptr %second) ; The first call may not return.
  ret void
}

; CHECK: @ping(ptr readonly captures(none) %p)
define i32 @ping(ptr %p) {
  %v = call i32 @pong(ptr %p)
  ret i32 %v
}

; CHECK: @pong(ptr readonly captures(none) %p)
define i32 @pong(ptr %p) {
  %v = load i32, ptr %p
  %w = call i32 @ping(ptr %p)
  ret i32 %v
}

; CHECK: define noalias ptr @fresh()
define ptr @fresh() {
  %p = call ptr @malloc(i64 8)
  ret ptr %p
}

; CHECK: define ptr @shared()
define ptr @shared() {
  %p = call ptr @malloc(i64 8)
  store ptr %p, ptr @slot
  ret ptr %p
}

; CHECK: define noundef nonnull ptr @address()
define ptr @address() {
  ret ptr @slot
}

; CHECK: define i32 @may_overflow(
define i32 @may_overflow(i32 noundef %x) {
  %more = add nsw i32 %x, 1
  ret i32 %more
}

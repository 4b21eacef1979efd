; RUN: opt -S -passes=instsimplify %s | FileCheck %s

declare void @use(...)

@table = constant { i8, [2 x i32] } { i8 1, [2 x i32] [i32 2, i32 3] }
@variable = global i32 4
@replaceable = weak constant i32 5

; CHECK-LABEL: @choices(
define void @choices(i1 %c, i32 %x, i32 noundef %y) {
  %r1 = select i1 true, i32 %x, i32 %y
  call void (...) @use(i32 %r1)
  ; CHECK: @use(i32 %x)
  %r2 = select i1 %c, i32 %x, i32 %x
  call void (...) @use(i32 %r2)
  ; CHECK: @use(i32 %x)
  %r3 = select i1 %c, i32 poison, i32 %y
  call void (...) @use(i32 %r3)
  ; CHECK: @use(i32 %y)
  %r4 = select i1 %c, i1 true, i1 false
  call void (...) @use(i1 %r4)
  ; CHECK: @use(i1 %c)
  %r5 = freeze i32 %y
  call void (...) @use(i32 %r5)
  ; CHECK: @use(i32 %y)
  %r6 = freeze i32 %x
  call void (...) @use(i32 %r6)
  ; CHECK: @use(i32 %r6)
  ret void
}

; CHECK-LABEL: @aggregates(
define void @aggregates(i32 %x) {
  %one = insertvalue [2 x i32] [i32 7, i32 8], i32 %x, 0
  %r1 = extractvalue [2 x i32] %one, 0
  call void (...) @use(i32 %r1)
  ; CHECK: @use(i32 %x)
  %r2 = extractvalue [2 x i32] [i32 7, i32 8], 1
  call void (...) @use(i32 %r2)
  ; CHECK: @use(i32 8)
  ret void
}

; CHECK-LABEL: @memory(
define void @memory(ptr %p) {
  %r1 = getelementptr i32, ptr %p, i64 0
  call void (...) @use(ptr %r1)
  ; CHECK: @use(ptr %p)
  %last = getelementptr i8, ptr @table, i64 8
  %r2 = load i32, ptr %last
  call void (...) @use(i32 %r2)
  ; CHECK: @use(i32 3)
  %r3 = load volatile i32, ptr %last
  call void (...) @use(i32 %r3)
  ; CHECK: @use(i32 %r3)
  %r4 = load i32, ptr @variable
  call void (...) @use(i32 %r4)
  ; CHECK: @use(i32 %r4)
  %r5 = load i32, ptr @replaceable
  call void (...) @use(i32 %r5)
  ; CHECK: @use(i32 %r5)
  ret void
}

; Undef may become a defined value, but not one that may be poison.
; CHECK-LABEL: @phis(
; CHECK: %risky = phi
; CHECK-NEXT: @use(i32 %x, i32 %y, i32 %risky)
define void @phis(i1 %c, i32 %x, i32 noundef %y) {
entry:
  br i1 %c, label %then, label %end
then:
  br label %end
end:
  %same = phi i32 [ %x, %entry ], [ %x, %then ]
  %safe = phi i32 [ %y, %entry ], [ undef, %then ]
  %risky = phi i32 [ %x, %entry ], [ undef, %then ]
  call void (...) @use(i32 %same, i32 %safe, i32 %risky)
  ret void
}

@target = global i32 1
declare void @chosen()
define void @f() {
  call void @chosen()
  ret void
}
;---
@target = weak global i32 2
@alias = alias i32, ptr @target
@chosen = ifunc void (), ptr @resolver
define internal ptr @resolver() { ret ptr null }

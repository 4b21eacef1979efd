; RUN: heddle opt -disable-output -passes=deadargelim,verify --explain %s 2>&1 | FileCheck %s

; CHECK-DAG: @public keeps the unused %x: another module may call it; static would allow it to go
; CHECK-DAG: @taken keeps the unused %x: its address is taken
; CHECK-DAG: @variadic keeps the unused %x: its attributes or its calls rely on its type
; CHECK-DAG: @main keeps the unused %argc: the system calls it
; CHECK-DAG: @rough no longer returns a value

@slot = global ptr @taken

define void @public(i32 %x) { ret void }
define internal void @taken(i32 %x) { ret void }
define void @variadic(i32 %x, ...) { ret void }
define internal float @rough() { ret float 1.0 }

define i32 @main(i32 %argc) {
  call float @rough(), !fpmath !{float 2.5}
  ret i32 0
}

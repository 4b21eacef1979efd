; RUN: heddle opt -passes=inline,verify %s | FileCheck %s
; RUN: heddle opt -disable-output -passes='inline<threshold=-100>' --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

; WHY-DAG: @assembly is not inlined into @catches: it costs more than the threshold of -100; alwaysinline would force it
; WHY-DAG: @jumps is not inlined into @lax: it costs more than the threshold of -100{{$}}

declare i32 @personality(...)
declare i32 @setjmp(ptr) returns_twice

define void @assembly() {
  call void asm sideeffect unwind "call fail", ""()
  ret void
}

define void @resumes(ptr %coroutine) {
  call void @llvm.coro.resume(ptr %coroutine)
  ret void
}

; Whatever may throw must still reach the handler.
; CHECK-LABEL: define i32 @catches(
; CHECK: invoke void asm sideeffect unwind
; CHECK: invoke void @resumes(
define i32 @catches(ptr %coroutine) personality ptr @personality {
  invoke void @assembly() to label %next unwind label %caught
next:
  invoke void @resumes(ptr %coroutine) to label %done unwind label %caught
done:
  ret i32 0
caught:
  landingpad { ptr, i32 } catch ptr null
  ret i32 1
}

define void @jumps() {
  call i32 @setjmp(ptr null)
  ret void
}

define void @exact() sspreq "no-infs-fp-math"="true" { ret void }

; CHECK: define void @lax() #[[LAX:[0-9]+]]
; CHECK: attributes #[[LAX]] = { cold sspreq "no-infs-fp-math"="true" }
define void @lax() cold ssp "no-infs-fp-math"="true" "no-nans-fp-math"="true" {
  call void @exact()
  call void @jumps()
  ret void
}

; Once a pass has broken a cycle of calls, the next sees its functions apart.
; RUN: opt -S -passes='cgscc(function(simplifycfg),function-attrs)' %s | FileCheck %s

; CHECK-NOT: Function Attrs
; CHECK: define void @ping()
define void @ping() {
  call void @pong()
  call void @unknown()
  ret void
}

; CHECK: Function Attrs: {{.*}}norecurse{{.*}}memory(none)
; CHECK-NEXT: define void @pong()
define void @pong() {
  br i1 false, label %again, label %end
again:
  call void @ping()
  br label %end
end:
  ret void
}

declare void @unknown()

; The call may never return, and then nothing has branched on %c, which may be poison.
; RUN: heddle opt --prove -S -passes=jump-threading %s | FileCheck %s

declare void @stop()

; CHECK: select i1 %c
define i8 @f(i1 %c, i1 noundef %d, i8 noundef %x) {
entry:
  br i1 %d, label %choose, label %join
choose:
  %chosen = select i1 %c, i8 1, i8 0
  br label %join
join:
  %status = phi i8 [ %chosen, %choose ], [ %x, %entry ]
  call void @stop()
  %isZero = icmp eq i8 %status, 0
  br i1 %isZero, label %yes, label %no
yes:
  ret i8 3
no:
  ret i8 4
}

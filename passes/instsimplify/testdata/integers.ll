; RUN: opt -S -passes=instsimplify %s | FileCheck %s
; RUN: heddle opt -passes=instsimplify %s | FileCheck %s --check-prefix=OURS

declare void @use(...)

; CHECK-LABEL: @constants(
define void @constants() {
  %r1 = add i32 40, 2
  call void (...) @use(i32 %r1)
  ; CHECK: @use(i32 42)
  %r2 = mul i8 16, 17
  call void (...) @use(i8 %r2)
  ; CHECK: @use(i8 16)
  %r3 = sdiv i32 -7, 2
  call void (...) @use(i32 %r3)
  ; CHECK: @use(i32 -3)
  %r4 = udiv i32 1, 0
  call void (...) @use(i32 %r4)
  ; CHECK: @use(i32 poison)
  %r5 = add i32 1, poison
  call void (...) @use(i32 %r5)
  ; CHECK: @use(i32 poison)
  ret void
}

; CHECK-LABEL: @identities(
define void @identities(i32 %x) {
  %r1 = add i32 0, %x
  call void (...) @use(i32 %r1)
  ; CHECK: @use(i32 %x)
  %r2 = sub i32 %x, %x
  call void (...) @use(i32 %r2)
  ; CHECK: @use(i32 0)
  %r3 = mul i32 %x, 1
  call void (...) @use(i32 %r3)
  ; CHECK: @use(i32 %x)
  %r4 = mul i32 %x, 0
  call void (...) @use(i32 %r4)
  ; CHECK: @use(i32 0)
  %r5 = udiv i32 %x, %x
  call void (...) @use(i32 %r5)
  ; CHECK: @use(i32 1)
  %r6 = urem i32 %x, 1
  call void (...) @use(i32 %r6)
  ; CHECK: @use(i32 0)
  %r7 = and i32 %x, -1
  call void (...) @use(i32 %r7)
  ; CHECK: @use(i32 %x)
  %r8 = or i32 %x, -1
  call void (...) @use(i32 %r8)
  ; CHECK: @use(i32 -1)
  %r9 = xor i32 %x, %x
  call void (...) @use(i32 %r9)
  ; CHECK: @use(i32 0)
  %r10 = lshr i32 0, %x
  call void (...) @use(i32 %r10)
  ; CHECK: @use(i32 0)
  %r11 = shl i32 %x, 32
  call void (...) @use(i32 %r11)
  ; CHECK: @use(i32 poison)
  ret void
}

; CHECK-LABEL: @undone(
define void @undone(i32 %x, i32 %y, i8 %byte) {
  %sum = add i32 %x, %y
  %r1 = sub i32 %sum, %x
  call void (...) @use(i32 %r1)
  ; CHECK: @use(i32 %y)
  %mixed = xor i32 %x, %y
  %r2 = xor i32 %y, %mixed
  call void (...) @use(i32 %r2)
  ; CHECK: @use(i32 %x)
  %wide = zext i8 %byte to i32
  %r3 = sub i32 %sum, %y
  call void (...) @use(i32 %r3)
  ; CHECK: @use(i32 %x)
  %r4 = trunc i32 %wide to i8
  call void (...) @use(i8 %r4)
  ; CHECK: @use(i8 %byte)
  ret void
}

; CHECK-LABEL: @comparisons(
define void @comparisons(i32 %x, i1 %c, ptr nonnull %p) {
  %r1 = icmp sle i32 %x, %x
  call void (...) @use(i1 %r1)
  ; CHECK: @use(i1 true)
  %r2 = icmp ult i32 %x, 0
  call void (...) @use(i1 %r2)
  ; CHECK: @use(i1 false)
  %digit = urem i32 %x, 10
  %r3 = icmp ugt i32 10, %digit
  call void (...) @use(i1 %r3)
  ; CHECK: @use(i1 true)
  %truth = zext i1 %c to i32
  %r4 = icmp ne i32 %truth, 0
  call void (...) @use(i1 %r4)
  ; CHECK: @use(i1 %c)
  %r5 = icmp eq ptr %p, null
  call void (...) @use(i1 %r5)
  ; CHECK: @use(i1 false)
  ret void
}

; Each of these would need a new instruction, or is not always so.
; CHECK-LABEL: @left_alone(
define void @left_alone(i32 %x, ptr %p) {
  %r1 = sub i32 0, %x
  call void (...) @use(i32 %r1)
  ; CHECK: @use(i32 %r1)
  %r2 = mul i32 %x, 2
  call void (...) @use(i32 %r2)
  ; CHECK: @use(i32 %r2)
  %digit = urem i32 %x, 10
  %r3 = icmp ult i32 %digit, 9
  call void (...) @use(i1 %r3)
  ; CHECK: @use(i1 %r3)
  %low = trunc i32 %x to i8
  %r4 = zext i8 %low to i32
  call void (...) @use(i32 %r4)
  ; CHECK: @use(i32 %r4)
  %r5 = icmp eq ptr %p, null
  call void (...) @use(i1 %r5)
  ; CHECK: @use(i1 %r5)
  ret void
}

; LLVM's instsimplify leaves these two to a later pass.
; OURS-LABEL: @further(
; OURS: @use(i32 0, i32 %wide)
define void @further(i32 %x, i8 %byte) {
  %rest = srem i32 %x, -1
  %wide = zext i8 %byte to i32
  %masked = and i32 %wide, 255
  call void (...) @use(i32 %rest, i32 %masked)
  ret void
}

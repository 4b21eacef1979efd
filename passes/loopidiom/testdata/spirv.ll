; A checksum stays a loop, since SPIR-V has no place for a table in the default address space.
; RUN: heddle opt -S -passes=loop-idiom %s | FileCheck %s --implicit-check-not=crc.table
; RUN: heddle opt -S -passes=loop-idiom -mtriple=x86_64 %s | FileCheck %s --check-prefix=HOST

target triple = "spir64-unknown-unknown"

; HOST: @crc.table =
; CHECK: define i16 @crc(
define i16 @crc(i16 %start) {
entry:
  br label %loop
loop:
  %round = phi i8 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i16 [ %start, %entry ], [ %new, %loop ]
  %isOdd = trunc i16 %sum to i1
  %shifted = lshr i16 %sum, 1
  %mixed = xor i16 %shifted, -24575
  %new = select i1 %isOdd, i16 %mixed, i16 %shifted
  %next = add i8 %round, 1
  %again = icmp ult i8 %next, 8
  br i1 %again, label %loop, label %exit
exit:
  ret i16 %new
}

; The operations that C seldom gives: odd widths, saturation, and each promise of an integer of 128 bits.
; case 0: ; none
; case 1: ; undefined-behavior
; case 2: ; undefined-behavior
; case 3: ; undefined-behavior
; case 4: ; undefined-behavior
; case 5: ; undefined-behavior
; case 6: ; undefined-behavior
; case 7: ; undefined-behavior
; case 8: ; undefined-behavior
; case 9: ; undefined-behavior
; case 10: ; undefined-behavior
; case 11: ; undefined-behavior
; case 12: ; undefined-behavior
; case 13: ; undefined-behavior
; case 14: ; undefined-behavior
@format = constant [5 x i8] c"%lx\0A\00"

declare i32 @atoi(ptr)
declare i32 @printf(ptr, ...)

define i32 @main(i32 %argc, ptr %argv) {
entry:
  %place = getelementptr ptr, ptr %argv, i64 1
  %argument = load ptr, ptr %place
  %case = call i32 @atoi(ptr %argument)
  br label %turn

turn:
  %i = phi i128 [ 0, %entry ], [ %next, %turn ]
  %hash = phi i64 [ 1, %entry ], [ %mixed, %turn ]
  %narrow = call i64 @narrow(i64 %hash)
  %wide = call i128 @promise(i32 %case, i128 %i)
  %high = lshr i128 %wide, 64
  %both = xor i128 %wide, %high
  %folded = trunc i128 %both to i64
  %sum = add i64 %narrow, %folded
  %mixed = mul i64 %sum, 6364136223846793005
  %printed = call i32 (ptr, ...) @printf(ptr @format, i64 %mixed)
  %next = add nuw nsw i128 %i, 1
  %goesOn = icmp samesign ult i128 %next, 120
  br i1 %goesOn, label %turn, label %done

done:
  ret i32 0
}

define i64 @narrow(i64 %x) {
  %rest = lshr i64 %x, 29
  %y = mul i64 %rest, %x
  %x5 = trunc i64 %rest to i5
  %top5 = lshr i64 %y, 59
  %y5 = trunc i64 %top5 to i5
  %x48 = trunc i64 %rest to i48
  %top48 = lshr i64 %y, 16
  %y48 = trunc i64 %top48 to i48
  %ctlz5 = call i5 @llvm.ctlz.i5(i5 %x5, i1 false)
  %ctlz5.word = zext i5 %ctlz5 to i64
  %sum1 = add i64 %y, %ctlz5.word
  %cttz5 = call i5 @llvm.cttz.i5(i5 %x5, i1 false)
  %cttz5.word = zext i5 %cttz5 to i64
  %sum2 = add i64 %sum1, %cttz5.word
  %bswap48 = call i48 @llvm.bswap.i48(i48 %x48)
  %bswap48.word = zext i48 %bswap48 to i64
  %sum3 = add i64 %sum2, %bswap48.word
  %sadd.sat5 = call i5 @llvm.sadd.sat.i5(i5 %x5, i5 %y5)
  %sadd.sat5.word = zext i5 %sadd.sat5 to i64
  %sum4 = add i64 %sum3, %sadd.sat5.word
  %uadd.sat48 = call i48 @llvm.uadd.sat.i48(i48 %x48, i48 %y48)
  %uadd.sat48.word = zext i48 %uadd.sat48 to i64
  %sum5 = add i64 %sum4, %uadd.sat48.word
  %ssub.sat64 = call i64 @llvm.ssub.sat.i64(i64 %x, i64 %y)
  %sum6 = add i64 %sum5, %ssub.sat64
  %usub.sat64 = call i64 @llvm.usub.sat.i64(i64 %x, i64 %y)
  %sum7 = add i64 %sum6, %usub.sat64
  %ssub.sat48 = call i48 @llvm.ssub.sat.i48(i48 %x48, i48 %y48)
  %ssub.sat48.word = zext i48 %ssub.sat48 to i64
  %sum8 = add i64 %sum7, %ssub.sat48.word
  %sadd.sat64 = call i64 @llvm.sadd.sat.i64(i64 %x, i64 %y)
  %sum9 = add i64 %sum8, %sadd.sat64
  %uadd.sat64 = call i64 @llvm.uadd.sat.i64(i64 %x, i64 %y)
  %sum10 = add i64 %sum9, %uadd.sat64
  ret i64 %sum10
}

; Each case keeps its promise for the first turns, and then breaks it.
define noundef i128 @promise(i32 %case, i128 %i) {
entry:
  switch i32 %case, label %none [
    i32 1, label %case1
    i32 2, label %case2
    i32 3, label %case3
    i32 4, label %case4
    i32 5, label %case5
    i32 6, label %case6
    i32 7, label %case7
    i32 8, label %case8
    i32 9, label %case9
    i32 10, label %case10
    i32 11, label %case11
    i32 12, label %case12
    i32 13, label %case13
    i32 14, label %case14
  ]
none:
  ret i128 %i
case1:
  %n1 = shl i128 %i, 121
  %z1 = add nuw i128 %n1, %n1
  ret i128 %z1
case2:
  %n2 = shl i128 %i, 120
  %z2 = add nsw i128 %n2, %n2
  ret i128 %z2
case3:
  %z3 = sub nuw i128 80, %i
  ret i128 %z3
case4:
  %n4 = shl i128 %i, 120
  %z4 = sub nsw i128 %n4, -85070591730234615865843651857942052864
  ret i128 %z4
case5:
  %n5 = shl i128 %i, 58
  %z5 = mul nuw i128 %n5, 36893488147419103231
  ret i128 %z5
case6:
  %n6 = shl i128 %i, 57
  %z6 = mul nsw i128 %n6, 18446744073709551615
  ret i128 %z6
case7:
  %z7 = shl nuw i128 %i, 122
  ret i128 %z7
case8:
  %z8 = shl nsw i128 %i, 121
  ret i128 %z8
case9:
  %z9 = lshr exact i128 1208925819614629174706176, %i
  ret i128 %z9
case10:
  %n10 = shl i128 %i, 60
  %z10 = or disjoint i128 %n10, 73786976294838206464
  ret i128 %z10
case11:
  %unsigned = trunc nuw i128 %i to i6
  %z11 = zext i6 %unsigned to i128
  ret i128 %z11
case12:
  %signed = trunc nsw i128 %i to i7
  %z12 = sext i7 %signed to i128
  ret i128 %z12
case13:
  %late = lshr i128 %i, 6
  %z13 = sdiv exact i128 %late, 3
  ret i128 %z13
case14:
  %left = sub i128 80, %i
  %isLess = icmp samesign ult i128 %left, 5
  %z14 = zext i1 %isLess to i128
  ret i128 %z14
}

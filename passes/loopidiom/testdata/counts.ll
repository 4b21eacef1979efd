; RUN: heddle opt -S -passes=loop-idiom %s | FileCheck %s
; RUN: heddle opt --explain -disable-output -passes=loop-idiom %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: heddle opt --prove -disable-output -passes=loop-idiom %s

; CHECK-LABEL: @width(
; CHECK: @llvm.ctlz
; CHECK: br i1 false
; WHY: is done at once: it only counts the bits up to the highest
define i8 @width(i8 noundef %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %next, %loop ]
  %count = phi i8 [ 0, %entry ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %next = lshr i8 %x, 1
  %more = icmp ne i8 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret i8 %counted
}

; CHECK-LABEL: @logarithm(
; CHECK: @llvm.ctlz
; CHECK: br i1 false
define i8 @logarithm(i8 noundef %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %next, %loop ]
  %count = phi i8 [ 0, %entry ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %next = lshr i8 %x, 1
  %more = icmp ugt i8 %x, 3
  br i1 %more, label %loop, label %end
end:
  ret i8 %counted
}

; CHECK-LABEL: @shifts_out(
; CHECK: @llvm.cttz
; CHECK: br i1 false
define i8 @shifts_out(i8 noundef %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %next, %loop ]
  %count = phi i8 [ 0, %entry ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %next = shl i8 %x, 1
  %more = icmp ne i8 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret i8 %counted
}

; CHECK-LABEL: @ones(
; CHECK: @llvm.ctpop
; CHECK: br i1 false
define i8 @ones(i8 noundef %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %next, %loop ]
  %count = phi i8 [ 0, %entry ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %less = add i8 %x, -1
  %next = and i8 %less, %x
  %more = icmp ne i8 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret i8 %counted
}

; CHECK-LABEL: @stops_between_powers(
; CHECK-NOT: call
; CHECK: br i1 %more
define i8 @stops_between_powers(i8 noundef %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %next, %loop ]
  %count = phi i8 [ 0, %entry ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %next = lshr i8 %x, 1
  %more = icmp ugt i8 %x, 4
  br i1 %more, label %loop, label %end
end:
  ret i8 %counted
}

; CHECK-LABEL: @returns_what_is_left(
; CHECK-NOT: call
; CHECK: br i1 %more
define i8 @returns_what_is_left(i8 noundef %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %next, %loop ]
  %count = phi i8 [ 0, %entry ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %next = lshr i8 %x, 1
  %more = icmp ugt i8 %x, 3
  br i1 %more, label %loop, label %end
end:
  ret i8 %next
}

; CHECK-LABEL: @shifts_by_two(
; CHECK-NOT: call
; CHECK: br i1 %more
define i8 @shifts_by_two(i8 noundef %start) {
entry:
  br label %loop
loop:
  %x = phi i8 [ %start, %entry ], [ %next, %loop ]
  %count = phi i8 [ 0, %entry ], [ %counted, %loop ]
  %counted = add i8 %count, 1
  %next = lshr i8 %x, 2
  %more = icmp ne i8 %next, 0
  br i1 %more, label %loop, label %end
end:
  ret i8 %counted
}

; CHECK-LABEL: @length(
; CHECK: call i64 @strlen
; CHECK: br i1 false
; WHY: it only counts the bytes of a string
define i64 @length(ptr %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %at = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %at
  %more = icmp ne i8 %byte, 0
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; CHECK-LABEL: @terminator(
; CHECK: call i64 @strlen
; CHECK: br i1 false
define ptr @terminator(ptr %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %at = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %at
  %more = icmp ne i8 %byte, 0
  br i1 %more, label %loop, label %end
end:
  ret ptr %at
}

; CHECK-LABEL: @first_blank(
; CHECK-NOT: call
; CHECK: br i1 %more
define i64 @first_blank(ptr %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 1
  %at = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %at
  %more = icmp ne i8 %byte, 32
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; CHECK-LABEL: @every_other_byte(
; CHECK-NOT: call
; CHECK: br i1 %more
define i64 @every_other_byte(ptr %s) {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add nsw i64 %i, 2
  %at = getelementptr inbounds i8, ptr %s, i64 %i
  %byte = load i8, ptr %at
  %more = icmp ne i8 %byte, 0
  br i1 %more, label %loop, label %end
end:
  ret i64 %i
}

; CHECK-LABEL: @checksum_to_the_right(
; CHECK: %crc.entry = load i16
; WHY: becomes a look-up in a table
define i16 @checksum_to_the_right(i16 noundef %start) {
entry:
  br label %loop
loop:
  %crc = phi i16 [ %start, %entry ], [ %next, %loop ]
  %round = phi i8 [ 0, %entry ], [ %rounds, %loop ]
  %bit = trunc i16 %crc to i1
  %shifted = lshr i16 %crc, 1
  %reduced = xor i16 %shifted, -24575
  %next = select i1 %bit, i16 %reduced, i16 %shifted
  %rounds = add i8 %round, 1
  %more = icmp ult i8 %rounds, 8
  br i1 %more, label %loop, label %end
end:
  ret i16 %next
}

; CHECK-LABEL: @checksum_to_the_left(
; CHECK: %crc.entry = load i8
define i8 @checksum_to_the_left(i8 noundef %start) {
entry:
  br label %loop
loop:
  %crc = phi i8 [ %start, %entry ], [ %next, %loop ]
  %round = phi i8 [ 0, %entry ], [ %rounds, %loop ]
  %clear = icmp sgt i8 %crc, -1
  %shifted = shl i8 %crc, 1
  %reduced = xor i8 %shifted, 7
  %next = select i1 %clear, i8 %shifted, i8 %reduced
  %rounds = add i8 %round, 1
  %more = icmp ult i8 %rounds, 8
  br i1 %more, label %loop, label %end
end:
  ret i8 %next
}

; CHECK-LABEL: @checksum_by_a_mask(
; CHECK: %crc.entry = load i16
define i16 @checksum_by_a_mask(i16 noundef %start) {
entry:
  br label %loop
loop:
  %crc = phi i16 [ %start, %entry ], [ %next, %loop ]
  %round = phi i8 [ 0, %entry ], [ %rounds, %loop ]
  %bit = and i16 %crc, 1
  %mask = sub i16 0, %bit
  %term = and i16 %mask, -24575
  %shifted = lshr i16 %crc, 1
  %next = xor i16 %shifted, %term
  %rounds = add i8 %round, 1
  %more = icmp ult i8 %rounds, 8
  br i1 %more, label %loop, label %end
end:
  ret i16 %next
}

; CHECK-LABEL: @seven_rounds(
; CHECK-NOT: load
; CHECK: ret
define i16 @seven_rounds(i16 noundef %start) {
entry:
  br label %loop
loop:
  %crc = phi i16 [ %start, %entry ], [ %next, %loop ]
  %round = phi i8 [ 0, %entry ], [ %rounds, %loop ]
  %bit = trunc i16 %crc to i1
  %shifted = lshr i16 %crc, 1
  %reduced = xor i16 %shifted, -24575
  %next = select i1 %bit, i16 %reduced, i16 %shifted
  %rounds = add i8 %round, 1
  %more = icmp ult i8 %rounds, 7
  br i1 %more, label %loop, label %end
end:
  ret i16 %next
}

; CHECK-LABEL: @adds_and_so_is_not_linear(
; CHECK-NOT: load
; CHECK: ret
define i16 @adds_and_so_is_not_linear(i16 noundef %start) {
entry:
  br label %loop
loop:
  %crc = phi i16 [ %start, %entry ], [ %next, %loop ]
  %round = phi i8 [ 0, %entry ], [ %rounds, %loop ]
  %bit = trunc i16 %crc to i1
  %shifted = lshr i16 %crc, 1
  %reduced = add i16 %shifted, -24575
  %next = select i1 %bit, i16 %reduced, i16 %shifted
  %rounds = add i8 %round, 1
  %more = icmp ult i8 %rounds, 8
  br i1 %more, label %loop, label %end
end:
  ret i16 %next
}

; CHECK-LABEL: @feeds_back_a_high_bit(
; CHECK-NOT: load
; CHECK: ret
define i16 @feeds_back_a_high_bit(i16 noundef %start) {
entry:
  br label %loop
loop:
  %crc = phi i16 [ %start, %entry ], [ %next, %loop ]
  %round = phi i8 [ 0, %entry ], [ %rounds, %loop ]
  %bit = icmp slt i16 %crc, 0
  %shifted = lshr i16 %crc, 1
  %reduced = xor i16 %shifted, -24575
  %next = select i1 %bit, i16 %reduced, i16 %shifted
  %rounds = add i8 %round, 1
  %more = icmp ult i8 %rounds, 8
  br i1 %more, label %loop, label %end
end:
  ret i16 %next
}

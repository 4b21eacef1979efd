; What the source may choose.

; => refuted; require that %x is 'noundef'
define i8 @src_more_uses(i8 %x) {
  %r = mul i8 %x, 2
  ret i8 %r
}
define i8 @tgt_more_uses(i8 %x) {
  %r = add i8 %x, %x
  ret i8 %r
}

; => proved
define i32 @src_fewer_uses(i32 %x) {
  %r = add i32 %x, %x
  ret i32 %r
}
define i32 @tgt_fewer_uses(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

; => proved
define i64 @src_absorbs(i64 %x, i64 noundef %y) {
  %m = mul i64 undef, 3
  %r = add i64 %x, %m
  ret i64 %r
}
define i64 @tgt_absorbs(i64 %x, i64 noundef %y) {
  ret i64 %y
}

; => refuted
define i32 @src_even() {
  %r = mul i32 undef, 6
  ret i32 %r
}
define i32 @tgt_even() {
  ret i32 undef
}

; => refuted
define i32 @src_thaw() {
  %r = freeze i32 undef
  ret i32 %r
}
define i32 @tgt_thaw() {
  ret i32 undef
}

; => refuted
define i32 @src_to_poison() {
  ret i32 undef
}
define i32 @tgt_to_poison() {
  ret i32 poison
}

; => proved
define i32 @src_push_freeze(i32 %x) {
  %a = add nsw i32 %x, 1
  %r = freeze i32 %a
  ret i32 %r
}
define i32 @tgt_push_freeze(i32 %x) {
  %f = freeze i32 %x
  %r = add i32 %f, 1
  ret i32 %r
}

; => refuted
define { i8, i8 } @src_one_choice() {
  %f = freeze i8 poison
  %a = insertvalue { i8, i8 } poison, i8 %f, 0
  %r = insertvalue { i8, i8 } %a, i8 %f, 1
  ret { i8, i8 } %r
}
define { i8, i8 } @tgt_one_choice() {
  ret { i8, i8 } { i8 0, i8 1 }
}

; => refuted
define void @src_one_choice_in_memory(ptr %p) {
  %f = freeze i8 poison
  %q = getelementptr i8, ptr %p, i64 1
  store i8 %f, ptr %p
  store i8 %f, ptr %q
  ret void
}
define void @tgt_one_choice_in_memory(ptr %p) {
  store i16 1, ptr %p, align 1
  ret void
}

; => refuted
define i8 @src_branch(i1 %c) {
  %r = select i1 %c, i8 1, i8 1
  ret i8 %r
}
define i8 @tgt_branch(i1 %c) {
  br i1 %c, label %a, label %a
a:
  ret i8 1
}

; No bound on %x is advised, though each would rule out poison.
; => refuted; require that %x is 'noundef'
define <2 x i8> @src_poison_spreads(<2 x i8> %x) {
  ret <2 x i8> %x
}
define <2 x i8> @tgt_poison_spreads(<2 x i8> %x) {
  %a = bitcast <2 x i8> %x to i16
  %r = bitcast i16 %a to <2 x i8>
  ret <2 x i8> %r
}

; If only the lowest bit of %x is undef, the source branches on false.
; => proved; no argument is undef in only some of its bits
define void @src_other_test(i8 %x) {
  %c = icmp eq i8 %x, 4
  br i1 %c, label %next, label %next
next:
  ret void
}
define void @tgt_other_test(i8 %x) {
  %c = icmp eq i8 %x, 1
  br i1 %c, label %next, label %next
next:
  ret void
}

; The opposite test is undef just as often.
; => proved
define void @src_opposite_test(i8 %x) {
  %c = icmp eq i8 %x, 4
  br i1 %c, label %next, label %next
next:
  ret void
}
define void @tgt_opposite_test(i8 %x) {
  %c = icmp ne i8 %x, 4
  br i1 %c, label %next, label %next
next:
  ret void
}

; If %x may be 1 or 2, the quotient may be 2, and the shift poison.
; => proved; no argument is undef in only some of its bits
define i2 @src_mixed_into_poison(i2 %x) {
  %q = udiv i2 %x, %x
  %s = shl i2 1, 1
  %c = icmp eq i2 %s, 0
  %r = select i1 %c, i2 1, i2 1
  ret i2 %r
}
define i2 @tgt_mixed_into_poison(i2 %x) {
  %q = udiv i2 %x, %x
  %s = shl i2 1, %q
  %c = icmp eq i2 %s, 0
  %r = select i1 %c, i2 1, i2 1
  ret i2 %r
}

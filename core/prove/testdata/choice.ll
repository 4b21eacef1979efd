; Proofs that rest on what a callee, an allocator, the linker or the threads choose.

declare noundef i8 @pure(i8) memory(none) nounwind willreturn
declare noundef i8 @ballot() convergent memory(none) nounwind willreturn
declare void @aligned() align 16
declare void @take(ptr)

@named = constant i8 1
@unnamed = unnamed_addr constant i8 1

; => proved; a call that writes nothing gives the same when it is made again
define i8 @src_repeated_on_undef() {
  %a = call i8 @pure(i8 undef)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt_repeated_on_undef() {
  %a = call i8 @pure(i8 undef)
  %b = call i8 @pure(i8 undef)
  %r = sub i8 %a, %b
  ret i8 %r
}

; => proved; a call that writes nothing gives the same when it is made again
define i8 @src_repeated(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %r = sub i8 %a, %a
  ret i8 %r
}
define i8 @tgt_repeated(i8 noundef %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}

; => proved; no argument is undef in only some of its bits
define i8 @src_merged(i8 %x) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %x)
  %r = add i8 %a, %b
  ret i8 %r
}
define i8 @tgt_merged(i8 %x) {
  %a = call i8 @pure(i8 %x)
  %r = add i8 %a, %a
  ret i8 %r
}

; => proved
define i8 @src_exchanged(i8 noundef %x, i8 noundef %y) {
  %a = call i8 @pure(i8 %x)
  %b = call i8 @pure(i8 %y)
  %r = sub i8 %a, %b
  ret i8 %r
}
define i8 @tgt_exchanged(i8 noundef %x, i8 noundef %y) {
  %b = call i8 @pure(i8 %y)
  %a = call i8 @pure(i8 %x)
  %r = sub i8 %a, %b
  ret i8 %r
}

; => unknown; not modelled: a 'convergent' call under a new condition
define i8 @src_other_threads(i1 noundef %c) convergent {
  %a = call i8 @ballot()
  br i1 %c, label %some, label %rest
some:
  %b = call i8 @ballot()
  ret i8 %b
rest:
  ret i8 %a
}
define i8 @tgt_other_threads(i1 noundef %c) convergent {
  %a = call i8 @ballot()
  ret i8 %a
}

; => proved; the source's locals may lie at whichever free addresses suit the target
define i64 @src_some_address() {
  %a = alloca i8
  %r = ptrtoint ptr %a to i64
  ret i64 %r
}
define i64 @tgt_some_address() {
  ret i64 4096
}

; => proved; the source's locals may lie at whichever free addresses suit the target
define i1 @src_some_order() {
  %a = alloca i8
  %b = alloca i8
  %r = icmp ult ptr %a, %b
  ret i1 %r
}
define i1 @tgt_some_order() {
  ret i1 true
}

; => proved
define i1 @src_any_address() {
  %a = alloca i8
  %b = alloca i8
  %r = icmp eq ptr %a, %b
  ret i1 %r
}
define i1 @tgt_any_address() {
  ret i1 false
}

; => unknown; not modelled: the alignment of a pointer to @aligned
define i1 @src_code_address() {
  %r = trunc i64 ptrtoint (ptr @aligned to i64) to i1
  ret i1 %r
}
define i1 @tgt_code_address() {
  ret i1 false
}

; => proved; no argument is undef in only some of its bits
define i8 @src_more_looks(i8 %x) {
  ret i8 %x
}
define i8 @tgt_more_looks(i8 %x) {
  %low = and i8 %x, 1
  %high = and i8 %x, -2
  %r = or i8 %low, %high
  ret i8 %r
}

; => refuted
define i1 @src_merged_constants() {
  ret i1 false
}
define i1 @tgt_merged_constants() {
  %r = icmp eq ptr @named, @unnamed
  ret i1 %r
}

; => unknown; not modelled: 'noalias' across a call
define i8 @src_equal_pointer(ptr noalias dereferenceable(1) %p, ptr dereferenceable(1) %q) {
  %c = icmp eq ptr %p, %q
  call void @llvm.assume(i1 %c)
  call void @take(ptr %p)
  %r = load i8, ptr %p
  ret i8 %r
}
define i8 @tgt_equal_pointer(ptr noalias dereferenceable(1) %p, ptr dereferenceable(1) %q) {
  call void @take(ptr %p)
  %r = load i8, ptr %q
  ret i8 %r
}

@row = global [2 x i8] zeroinitializer

; The source may write either byte, but not both.
; => refuted
define void @src_both_places() {
  %f = freeze i1 poison
  %i = zext i1 %f to i64
  %a = getelementptr i8, ptr @row, i64 %i
  store i8 1, ptr %a
  ret void
}
define void @tgt_both_places() {
  store i8 1, ptr @row
  store i8 1, ptr getelementptr (i8, ptr @row, i64 1)
  ret void
}

; A NaN is not undef because its operand has been in an array, which once was.
; => refuted
define noundef half @src_nan_from_array(half noundef %x, i1 noundef %c) {
  %a = alloca [2 x half]
  store half %x, ptr %a
  %b = getelementptr half, ptr %a, i64 1
  store half %x, ptr %b
  %i = zext i1 %c to i64
  %e = getelementptr half, ptr %a, i64 %i
  %v = load half, ptr %e
  %r = fadd half %v, 1.0
  ret half %r
}
define noundef half @tgt_nan_from_array(half noundef %x, i1 noundef %c) {
  %r = fadd half %x, 1.0
  %n = fcmp uno half %x, 0.0
  %s = select i1 %n, half 0.0, half %r
  ret half %s
}

; Nor is a zero under nsz.
; => refuted
define noundef half @src_zero_from_array(half noundef %x, i1 noundef %c) {
  %a = alloca [2 x half]
  store half %x, ptr %a
  %b = getelementptr half, ptr %a, i64 1
  store half %x, ptr %b
  %i = zext i1 %c to i64
  %e = getelementptr half, ptr %a, i64 %i
  %v = load half, ptr %e
  %r = fneg nsz half %v
  ret half %r
}
define noundef half @tgt_zero_from_array(half noundef %x, i1 noundef %c) {
  %r = fneg half %x
  %n = fcmp oeq half %x, 0.0
  %s = select i1 %n, half 7.0, half %r
  ret half %s
}

; The array can still be dropped.
; => proved
define half @src_array_dropped(half noundef %x, i1 noundef %c) {
  %a = alloca [2 x half]
  store half %x, ptr %a
  %b = getelementptr half, ptr %a, i64 1
  store half %x, ptr %b
  %i = zext i1 %c to i64
  %e = getelementptr half, ptr %a, i64 %i
  %v = load half, ptr %e
  %r = fadd half %v, 1.0
  %s = fmul half %r, %r
  ret half %s
}
define half @tgt_array_dropped(half noundef %x, i1 noundef %c) {
  %r = fadd half %x, 1.0
  %s = fmul half %r, %r
  ret half %s
}

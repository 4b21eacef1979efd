; What clang seldom emits for C.
target triple = "x86_64-pc-linux-gnu"

@format = private constant [5 x i8] c"%lx\0A\00"
@pairs = global [2 x { i8, i64 }] [{ i8, i64 } { i8 1, i64 2 }, { i8, i64 } { i8 -3, i64 4 }]
@second = alias i64, getelementptr ([2 x { i8, i64 }], ptr @pairs, i64 0, i64 1, i32 1)
@cell = global i64 5
@real = global double 1.5
@missing = extern_weak global i32

declare i32 @printf(ptr, ...)

define void @show(i64 %x) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %x)
  ret void
}

; The phis of a block take their values all at once, also on a switch's edges.
define void @phis(i64 %rounds) {
entry:
  br label %loop
loop:
  %a = phi i64 [ 1, %entry ], [ %b, %loop ], [ %b, %loop ]
  %b = phi i64 [ 2, %entry ], [ %a, %loop ], [ %a, %loop ]
  %n = phi i64 [ %rounds, %entry ], [ %fewer, %loop ], [ %fewer, %loop ]
  %fewer = sub i64 %n, 1
  switch i64 %n, label %loop [ i64 0, label %done
                               i64 2, label %loop ]
done:
  call void @show(i64 %a)
  call void @show(i64 %b)
  ret void
}

; A load keeps its value when its variable is stored to again.
define void @variables() {
  %x = alloca i64
  store i64 7, ptr %x
  %old = load i64, ptr %x
  %new = mul i64 %old, 3
  store i64 %new, ptr %x
  %again = load i64, ptr %x
  %both = sub i64 %again, %old
  call void @show(i64 %both)
  ret void
}

define { i8, i64 } @aggregates(i64 %index) {
  %all = load [2 x { i8, i64 }], ptr @pairs
  %aliased = load i64, ptr @second
  %changed = insertvalue [2 x { i8, i64 }] %all, i64 %aliased, 0, 1
  store [2 x { i8, i64 }] %changed, ptr @pairs
  %address = getelementptr { i8, i64 }, ptr @pairs, i64 %index
  %one = load { i8, i64 }, ptr %address
  ret { i8, i64 } %one
}

define void @bits(i64 %x) {
  %bytes = bitcast i64 %x to <8 x i8>
  %signs = icmp slt <8 x i8> %bytes, zeroinitializer
  %mask = bitcast <8 x i1> %signs to i8
  %wide = sext i8 %mask to i200
  %turned = call i200 @llvm.fshr.i200(i200 %wide, i200 12345, i200 150)
  %count = call i200 @llvm.ctlz.i200(i200 %turned, i1 false)
  %sum = add i200 %turned, %count
  %low = trunc i200 %sum to i64
  call void @show(i64 %low)
  %odd = trunc i64 %x to i7
  %shifted = ashr i7 %odd, 2
  %clamped = call i7 @llvm.sadd.sat.i7(i7 %shifted, i7 -60)
  %widened = zext i7 %clamped to i64
  call void @show(i64 %widened)
  %saturated = call i16 @llvm.fptosi.sat.i16.f64(double -1.0e9)
  %extended = sext i16 %saturated to i64
  call void @show(i64 %extended)
  ret void
}

define void @atomics() {
  atomicrmw nand ptr @cell, i64 6 monotonic
  atomicrmw min ptr @cell, i64 3 seq_cst
  atomicrmw usub_sat ptr @cell, i64 9 acquire
  %failed = cmpxchg ptr @cell, i64 0, i64 1 seq_cst monotonic
  %old = extractvalue { i64, i1 } %failed, 0
  call void @show(i64 %old)
  atomicrmw fsub ptr @real, double 0.25 monotonic
  atomicrmw fmax ptr @real, double 1.0 monotonic
  %bits = load i64, ptr @real
  call void @show(i64 %bits)
  ret void
}

define i64 @arguments(i32 %fixed, ...) {
  %list = alloca [24 x i8], align 8
  call void @llvm.va_start(ptr %list)
  %first = va_arg ptr %list, i32
  %second = va_arg ptr %list, i64
  call void @llvm.va_end(ptr %list)
  %wide = zext i32 %first to i64
  %sum = add i64 %wide, %second
  ret i64 %sum
}

define i32 @main() {
  call void @phis(i64 5)
  call void @variables()
  %pair = call { i8, i64 } @aggregates(i64 0)
  %field = extractvalue { i8, i64 } %pair, 1
  call void @show(i64 %field)
  call void @bits(i64 -81985529216486896)
  call void @bits(i64 81985529216486863)
  call void @atomics()
  %sum = call i64 (i32, ...) @arguments(i32 1, i32 20, i64 300)
  call void @show(i64 %sum)
  call void @show(i64 ptrtoint (ptr @missing to i64))
  ret i32 0
}

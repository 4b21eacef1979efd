; RUN: heddle opt -S -passes=instcombine %s | FileCheck %s
; RUN: heddle opt --explain -disable-output -passes=instcombine %s 2>&1 | FileCheck %s --check-prefix=WHY

@line = constant [4 x i8] c"hi\0A\00"
@star = constant [2 x i8] c"*\00"
@string = constant [4 x i8] c"%s\0A\00"
@char = constant [3 x i8] c"%c\00"
@percent = constant [4 x i8] c"%%\0A\00"
; CHECK: @str = private unnamed_addr constant [3 x i8] c"hi\00"

declare i32 @printf(ptr, ...)
declare ptr @strcpy(ptr, ptr)
declare ptr @memset(ptr, i32, i64)
declare noalias ptr @malloc(i64) allocsize(0)
declare void @free(ptr)
declare double @pow(double, double)
declare double @sqrt(double)
declare double @acos(double)

; CHECK-LABEL: @prints_a_line(
; CHECK: @puts(ptr @str)
; WHY: there is nothing to format
define void @prints_a_line() {
  %n = call i32 (ptr, ...) @printf(ptr @line)
  ret void
}

; CHECK-LABEL: @prints_a_string(
; CHECK: @puts(ptr %s)
define void @prints_a_string(ptr nonnull %s) {
  %n = call i32 (ptr, ...) @printf(ptr @string, ptr %s)
  ret void
}

; CHECK-LABEL: @may_print_null(
; CHECK: @printf
define void @may_print_null(ptr %s) {
  %n = call i32 (ptr, ...) @printf(ptr @string, ptr %s)
  ret void
}

; CHECK-LABEL: @prints_a_star(
; CHECK: @putchar(i32 42)
define void @prints_a_star() {
  %n = call i32 (ptr, ...) @printf(ptr @star)
  ret void
}

; CHECK-LABEL: @prints_a_character(
; CHECK: @putchar(i32 %c)
define void @prints_a_character(i32 %c) {
  %n = call i32 (ptr, ...) @printf(ptr @char, i32 %c)
  ret void
}

; CHECK-LABEL: @uses_the_count(
; CHECK: @printf
define i32 @uses_the_count() {
  %n = call i32 (ptr, ...) @printf(ptr @line)
  ret i32 %n
}

; CHECK-LABEL: @has_a_conversion(
; CHECK: @printf
define void @has_a_conversion() {
  %n = call i32 (ptr, ...) @printf(ptr @percent)
  ret void
}

; CHECK-LABEL: @is_no_builtin(
; CHECK: @printf
define void @is_no_builtin() {
  %n = call i32 (ptr, ...) @printf(ptr @line) nobuiltin
  ret void
}

; CHECK-LABEL: @copies_a_constant(
; CHECK: @llvm.memcpy{{.*}} i64 4,
; CHECK: ret ptr %to
define ptr @copies_a_constant(ptr %to) {
  %same = call ptr @strcpy(ptr %to, ptr @line)
  ret ptr %same
}

; CHECK-LABEL: @fills(
; CHECK: trunc i32 %byte to i8
; CHECK: @llvm.memset
define void @fills(ptr %to, i32 %byte) {
  call ptr @memset(ptr %to, i32 %byte, i64 20)
  ret void
}

; CHECK-LABEL: @square(
; CHECK: fmul double %x, %x
define double @square(double %x) {
  %y = call double @pow(double %x, double 2.0)
  ret double %y
}

; CHECK-LABEL: @power_of_two(
; CHECK: @ldexp(double 1.000000e+00, i32 %n)
define double @power_of_two(i32 %n) {
  %x = sitofp i32 %n to double
  %y = call double @pow(double 2.0, double %x)
  ret double %y
}

; CHECK-LABEL: @root(
; CHECK: ret double 1.500000e+00
define double @root() {
  %y = call double @sqrt(double 2.25)
  ret double %y
}

; CHECK-LABEL: @root_of_a_negative(
; CHECK: @sqrt
define double @root_of_a_negative() {
  %y = call double @sqrt(double -1.0)
  ret double %y
}

; CHECK-LABEL: @pi(
; CHECK: @acos(double -1.000000e+00) #
define double @pi() {
  %y = call double @acos(double -1.0)
  ret double %y
}

; CHECK-LABEL: @sets_errno(
; CHECK: @acos(double 2.000000e+00){{$}}
define double @sets_errno() {
  %y = call double @acos(double 2.0)
  ret double %y
}

; CHECK-LABEL: @scratch(
; CHECK-NEXT: ret i1 false
define i1 @scratch() {
  %p = call ptr @malloc(i64 8)
  %failed = icmp eq ptr %p, null
  call void @free(ptr %p)
  ret i1 %failed
}

; CHECK-LABEL: @may_well_fail(
; CHECK: @malloc
define i1 @may_well_fail() {
  %p = call ptr @malloc(i64 1099511627776)
  %failed = icmp eq ptr %p, null
  call void @free(ptr %p)
  ret i1 %failed
}

; CHECK-LABEL: @leaks(
; CHECK: @malloc
define i1 @leaks() {
  %p = call ptr @malloc(i64 8)
  %failed = icmp eq ptr %p, null
  ret i1 %failed
}

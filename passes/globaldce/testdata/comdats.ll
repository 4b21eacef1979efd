; RUN: opt -S -passes=globaldce %s | FileCheck %s --implicit-check-not=gone

; A comdat stays or goes whole, with the aliases that point into it. An ifunc is no member.

; CHECK-DAG: @member = linkonce_odr global
; CHECK-DAG: @alias = linkonce_odr alias
; CHECK-DAG: @aliasOfAlias = internal alias
; CHECK-DAG: @aliasBySum = linkonce_odr alias
; CHECK-DAG: @aliasOfFunction = linkonce_odr alias
; CHECK-DAG: define linkonce_odr ptr @resolver()
$kept = comdat any
@member = linkonce_odr global i32 0, comdat($kept)
@alias = linkonce_odr alias i32, ptr @member
@aliasOfAlias = internal alias i8, getelementptr (i8, ptr @alias, i64 1)
@aliasBySum = linkonce_odr alias i8, inttoptr (i64 add (i64 ptrtoint (ptr @member to i64), i64 2) to ptr)
@aliasOfFunction = linkonce_odr alias void (), ptr @kept
@goneDistance = linkonce_odr alias i8, inttoptr (i64 sub (i64 ptrtoint (ptr @member to i64), i64 ptrtoint (ptr @kept to i64)) to ptr)
@goneIFunc = linkonce_odr ifunc void (), ptr @resolver

define void @kept() comdat {
  ret void
}

define linkonce_odr ptr @resolver() comdat($kept) {
  ret ptr null
}

; CHECK-DAG: @byAlias = linkonce_odr global
; CHECK-DAG: @sibling = linkonce_odr global
; CHECK-DAG: @siblingAlias = linkonce_odr alias
$byAlias = comdat any
@byAlias = linkonce_odr global i32 0, comdat
@sibling = linkonce_odr global i32 0, comdat($byAlias)
@visible = alias i32, ptr @byAlias
@siblingAlias = linkonce_odr alias i32, ptr @sibling

$gone = comdat any
@gone = linkonce_odr global i32 0, comdat
@goneAlias = linkonce_odr alias i32, ptr @gone

; CHECK-DAG: @llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 2, ptr @setUp, ptr null }]
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 1, ptr @goneConstructor, ptr null }, { i32, ptr, ptr } { i32 2, ptr @setUp, ptr null }]

define internal void @goneConstructor() {
  ret void
}

define internal void @setUp() {
  store i32 1, ptr @member
  ret void
}

$any = comdat any
$largest = comdat any
$both = comdat nodeduplicate
$size = comdat samesize
@any = global i32 1, comdat
@largest = global i8 1, comdat
@follower = global i8 1, comdat($largest)
@both = weak global i32 1, comdat
@size = global i32 1, comdat
@name = alias i8, ptr @largest
@user = global ptr @name
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @init, ptr @any }]
define internal void @init() { ret void }
;---
$any = comdat any
$largest = comdat largest
$both = comdat nodeduplicate
$size = comdat samesize
$group = comdat any
@any = global i32 2, comdat
@largest = global i64 2, comdat
@both = global i32 2, comdat
@size = global float 2.0, comdat
@group = linkonce global i32 2, comdat
@companion = linkonce global i32 2, comdat($group)
@pulls = global ptr @group
@name = alias i64, ptr @largest
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 2, ptr @init, ptr @any }, { i32, ptr, ptr } { i32 3, ptr @init, ptr null }]
define internal void @init() { ret void }

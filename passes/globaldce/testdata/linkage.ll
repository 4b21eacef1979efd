; RUN: opt -S -passes=globaldce %s | FileCheck %s --implicit-check-not=gone
; RUN: heddle opt -passes=globaldce --explain %s 2>&1 | FileCheck %s --check-prefix=WHY

; CHECK-DAG: @table = global ptr @through_table
; CHECK-DAG: @weak = weak global
; CHECK-DAG: @pinned = internal global
@table = global ptr @through_table
@weak = weak global i32 0
@pinned = internal global i32 0
@llvm.used = appending global [1 x ptr] [ptr @pinned]
@gone_internal = internal global ptr @gone_recursive
@gone_linkonce = linkonce_odr global i32 0
@gone_available = available_externally global i32 0

; A constructor that does nothing is taken off the list.
; CHECK-DAG: @llvm.global_ctors = appending global [1 x {{.*}} ptr @constructor
@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
  { i32, ptr, ptr } { i32 65535, ptr @gone_constructor, ptr null },
  { i32, ptr, ptr } { i32 65535, ptr @constructor, ptr null }
]

; CHECK: define internal void @through_table()
; WHY: @through_table stays: @table refers to it
define internal void @through_table() {
  ret void
}

; WHY: @gone_recursive is removed: it is internal, and nothing that stays refers to it
define internal void @gone_recursive() {
  call void @gone_recursive()
  call void @gone_declaration()
  ret void
}

define internal void @gone_constructor() {
  ret void
}

; CHECK: define internal void @constructor()
define internal void @constructor() {
  call void @needed()
  ret void
}

; CHECK: declare void @needed()
declare void @needed()
declare void @gone_declaration()

; In a cgscc pipeline a caller sees its callee as all the passes left it. One after the other, it does not.
; RUN: opt -S -passes='cgscc(function(dce),function-attrs)' %s | FileCheck %s --check-prefix=NESTED
; RUN: opt -S -passes='function(dce),cgscc(function-attrs)' %s | FileCheck %s --check-prefix=APART
; RUN: heddle opt -passes=dce,function-attrs %s | FileCheck %s --check-prefix=APART
; RUN: heddle opt -passes=function-attrs,dce -print-after-all %s 2>&1 | FileCheck %s --check-prefix=DUMP

; NESTED-LABEL: @caller(
; NESTED-NEXT: ret void
; APART-LABEL: @caller(
; APART-NEXT: call i32 @callee()

; There is one dump for each pass, with every function as that pass left it.
; DUMP: IR Dump After function-attrs on [module]
; DUMP: define void @caller() #0
; DUMP-NEXT: call i32 @callee()
; DUMP: define noundef i32 @callee() #0
; DUMP: IR Dump After dce on [module]
; DUMP: define void @caller() #0
; DUMP-NEXT: ret void
define void @caller() {
  %unused = call i32 @callee()
  ret void
}

define i32 @callee() {
  ret i32 1
}

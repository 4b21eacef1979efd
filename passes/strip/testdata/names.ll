; RUN: opt -S -passes=strip,verify %s | FileCheck %s --implicit-check-not=gone --implicit-check-not=dbg

; CHECK: %0 = type { i32 }
%gone_type = type { i32 }

; CHECK: @visible = global %0
; CHECK: @0 = internal global
; CHECK: @pinned = internal global
; CHECK: @alias = internal alias
@visible = global %gone_type zeroinitializer
@gone_internal = internal global i32 0
@pinned = internal global i32 0
@llvm.used = appending global [1 x ptr] [ptr @pinned]
@alias = internal alias i32, ptr @gone_internal

; CHECK: define i32 @f(i32 %0) {
; CHECK-NEXT: %2 = add i32 %0, 1
define i32 @f(i32 %gone_param) !dbg !3 {
gone_block:
  %gone_value = add i32 %gone_param, 1, !dbg !DILocation(line: 1, scope: !3)
  ret i32 %gone_value
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2)
!2 = !DIFile(filename: "gone.c", directory: "")
!3 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !1)

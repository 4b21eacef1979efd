; RUN: opt -S -passes=mem2reg,verify %s | FileCheck %s --implicit-check-not=dbg_declare

; Each store and each phi tells the debugger the variable's new value.
; CHECK: #dbg_value(i32 1, [[V:![0-9]+]], !DIExpression(),
; CHECK: #dbg_value(i32 2, [[V]], !DIExpression(),
; CHECK: %v.0 = phi
; CHECK-NEXT: #dbg_value(i32 %v.0, [[V]], !DIExpression(),
define i32 @f(i1 %c) !dbg !3 {
  %v = alloca i32
    #dbg_declare(ptr %v, !4, !DIExpression(), !DILocation(line: 2, scope: !3))
  store i32 1, ptr %v
  br i1 %c, label %then, label %end
then:
  store i32 2, ptr %v
  br label %end
end:
  %result = load i32, ptr %v
  ret i32 %result
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed))

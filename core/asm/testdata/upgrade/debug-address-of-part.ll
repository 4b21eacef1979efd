define void @f() !dbg !3 {
  %slot = alloca i32
  call void @llvm.dbg.addr(metadata i32* %slot, metadata !4, metadata !DIExpression(DW_OP_LLVM_fragment, 0, 32)), !dbg !5
  call void @llvm.dbg.addr(metadata i32* %slot, metadata !4, metadata !DIExpression(DW_OP_plus_uconst, 4096, DW_OP_stack_value, DW_OP_LLVM_fragment, 32, 32)), !dbg !5
  ret void
}

declare void @llvm.dbg.addr(metadata, metadata, metadata)

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, spFlags: DISPFlagDefinition, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)

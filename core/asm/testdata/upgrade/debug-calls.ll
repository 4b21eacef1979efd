define void @f(i32 %x) !dbg !3 {
  %slot = alloca i32
  call void @llvm.dbg.declare(metadata i32* %slot, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.value(metadata i32 %x, metadata !4, metadata !DIExpression()), !dbg !5
  call void @llvm.dbg.addr(metadata i32* %slot, metadata !4, metadata !DIExpression()), !dbg !5
  ret void
}

declare void @llvm.dbg.declare(metadata, metadata, metadata)
declare void @llvm.dbg.value(metadata, metadata, metadata)
declare void @llvm.dbg.addr(metadata, metadata, metadata)

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!types = !{!6, !7, !8, !9}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "a.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, isLocal: true, isOptimized: true, unit: !1)
!4 = !DILocalVariable(name: "x", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
; One type, declared and defined, and one member of it.
!6 = !DICompositeType(tag: DW_TAG_class_type, name: "T", flags: DIFlagFwdDecl, identifier: "T")
!7 = !DICompositeType(tag: DW_TAG_class_type, name: "T", size: 8, identifier: "T")
!8 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !7, baseType: null, line: 1)
!9 = !DIDerivedType(tag: DW_TAG_member, name: "m", scope: !6, baseType: null, line: 2)

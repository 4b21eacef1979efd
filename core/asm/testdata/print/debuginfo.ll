; ModuleID = 'debuginfo.ll'
source_filename = "debuginfo.ll"

define void @f(i32 %x) !dbg !14 {
  %a = alloca i32, align 4, !DIAssignID !35
    #dbg_assign(i32 %x, !13, !DIExpression(), !35, ptr %a, !DIExpression(), !36)
    #dbg_value(!DIArgList(i32 %x, i32 1), !13, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !36)
    #dbg_value(!37, !13, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !36)
    #dbg_label(!38, !36)
  ret void, !dbg !36
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!others = !{!3, !4, !5, !6, !7, !8, !9, !10, !11, !12, !17, !19, !20, !22, !24, !25, !26, !27, !28, !29, !30, !31, !33}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(sourceLanguageName: DW_LNAME_C, sourceLanguageVersion: 201112, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: NoDebug, dwoId: 7, splitDebugInlining: false, nameTableKind: None)
!2 = !DIFile(filename: "a.c", directory: "", checksumkind: CSK_MD5, checksum: "000102030405060708090a0b0c0d0e0f", source: "")
!3 = !DISubprogram(name: "m", scope: null, virtualIndex: 0, thisAdjustment: -8, spFlags: DISPFlagVirtual)
!4 = !DISubprogram(name: "n", scope: null, spFlags: 0)
!5 = !DIEnumerator(name: "big", value: 18446744073709551615, isUnsigned: true)
!6 = !DIEnumerator(name: "", value: -1)
!7 = !DISubrange(count: 0, lowerBound: -1)
!8 = !DIGenericSubrange(count: 3, lowerBound: !DIExpression(DW_OP_push_object_address), stride: -4)
!9 = !DIFixedPointType(name: "q", size: 8, encoding: DW_ATE_signed_fixed, kind: Rational, numerator: -1, denominator: -1)
!10 = !DIFixedPointType(name: "b", size: 8, encoding: DW_ATE_unsigned_fixed, kind: Binary, factor: -4)
!11 = !DIDerivedType(tag: DW_TAG_LLVM_ptrauth_type, baseType: null, ptrAuthKey: 2, ptrAuthIsAddressDiscriminated: false, ptrAuthIsaPointer: false, ptrAuthAuthenticatesNullValues: false)
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: !13, dwarfAddressSpace: 0)
!13 = !DILocalVariable(name: "x", arg: 1, scope: !14, type: !16, flags: DIFlagArtificial | 2097152)
!14 = distinct !DISubprogram(name: "f", scope: null, file: !2, type: !15, spFlags: DISPFlagDefinition, unit: !1, keyInstructions: true)
!15 = !DISubroutineType(cc: DW_CC_nocall, types: null)
!16 = !DIBasicType(name: "int", size: 32, dataSize: 31, encoding: DW_ATE_signed, num_extra_inhabitants: 2)
!17 = !DICompositeType(tag: DW_TAG_array_type, baseType: !16, size: 8, elements: !18, rank: 0, bitStride: i32 3)
!18 = !{!7}
!19 = distinct !DICompositeType(tag: DW_TAG_enumeration_type, runtimeLang: DW_LANG_Swift, identifier: "e", specification: !17, enumKind: DW_APPLE_ENUM_KIND_Closed)
!20 = !GenericDINode(tag: 4660, header: "h", operands: {!21, null})
!21 = !{!"x"}
!22 = !DIMacroFile(file: !2, nodes: !23)
!23 = !{!24}
!24 = !DIMacro(type: DW_MACINFO_undef, name: "M")
!25 = !DIObjCProperty(name: "p", setter: "s", getter: "g", attributes: 1, type: !16)
!26 = !DIModule(scope: null, name: "m", apinotes: "n", file: !2, line: 1, isDecl: true)
!27 = !DICommonBlock(scope: !14, declaration: null, name: "c")
!28 = !DIStringType(name: "s", stringLength: !13, stringLengthExpression: !DIExpression(), size: 8)
!29 = !DITemplateValueParameter(tag: DW_TAG_GNU_template_template_param, name: "T", value: !"v")
!30 = !DISubrangeType(name: "r", size: 8, baseType: !16, lowerBound: i64 0, upperBound: i64 7, bias: i64 -1)
!31 = !DIGlobalVariableExpression(var: !32, expr: !DIExpression())
!32 = !DIGlobalVariable(name: "v", scope: null, type: !16, isLocal: false, isDefinition: false)
!33 = !DIImportedEntity(tag: DW_TAG_imported_module, name: "i", scope: !1, entity: !34)
!34 = !DINamespace(scope: null, exportSymbols: true)
!35 = distinct !DIAssignID()
!36 = !DILocation(line: 0, scope: !14, atomGroup: 1, atomRank: 1)
!37 = !{}
!38 = !DILabel(scope: !14, name: "l", file: !2, line: 1, column: 2, coroSuspendIdx: 0)

; RUN: opt -S -passes=dce,verify %s | FileCheck %s
; RUN: opt -S -passes=instsimplify,verify %s | FileCheck %s
; RUN: opt -S -passes=simplifycfg,verify %s | FileCheck %s --check-prefix=CFG

define void @f(i32 %x, i64 %n, ptr %p) !dbg !3 {
; CHECK:      #dbg_value(i32 %x, !{{[0-9]+}}, !DIExpression(DW_OP_plus_uconst, 1, DW_OP_stack_value),
; CHECK-NEXT: #dbg_value(i32 %x, !{{[0-9]+}}, !DIExpression(DW_OP_plus_uconst, 3, DW_OP_stack_value, DW_OP_LLVM_fragment, 0, 8),
  %one = add i32 %x, 1
    #dbg_value(i32 %one, !4, !DIExpression(), !5)
  %three = add i32 %one, 2
    #dbg_value(i32 %three, !4, !DIExpression(DW_OP_LLVM_fragment, 0, 8), !5)

; CHECK-NEXT: #dbg_value(!DIArgList(i64 %n, i32 %x), !{{[0-9]+}}, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1,
; CHECK-SAME: DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_convert, 64, DW_ATE_signed, DW_OP_mul, DW_OP_stack_value),
  %wide = sext i32 %x to i64
  %product = mul i64 %n, %wide
    #dbg_value(i64 %product, !4, !DIExpression(), !5)

; CHECK-NEXT: #dbg_value(!DIArgList(ptr %p, i64 %n), !{{[0-9]+}}, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1,
; CHECK-SAME: DW_OP_constu, 8, DW_OP_mul, DW_OP_plus, DW_OP_plus_uconst, 4, DW_OP_stack_value),
; CHECK-NEXT: #dbg_declare(ptr poison,
  %field = getelementptr { i32, i32 }, ptr %p, i64 %n, i32 1
    #dbg_value(ptr %field, !4, !DIExpression(), !5)
    #dbg_declare(ptr %field, !4, !DIExpression(), !5)

; An address stays an address.
; CHECK-NEXT: #dbg_declare(ptr %p, !{{[0-9]+}}, !DIExpression(DW_OP_constu, 4, DW_OP_minus),
; CHECK-NEXT: #dbg_assign(i32 0, {{.*}}, ptr %p, !DIExpression(DW_OP_constu, 4, DW_OP_minus),
  %before = getelementptr i32, ptr %p, i64 -1
    #dbg_declare(ptr %before, !4, !DIExpression(), !5)
    #dbg_assign(i32 0, !4, !DIExpression(), !6, ptr %before, !DIExpression(), !5)

; DWARF has no unsigned division.
; CHECK-NEXT: #dbg_value(i32 poison,
  %third = udiv i32 %x, 3
    #dbg_value(i32 %third, !4, !DIExpression(), !5)

; CFG-NOT: icmp
; CFG: #dbg_value(i32 %x, !{{[0-9]+}}, !DIExpression(DW_OP_consts, 5, DW_OP_lt, DW_OP_stack_value),
  %small = icmp slt i32 %x, 5
    #dbg_value(i1 %small, !4, !DIExpression(), !5)
  br i1 %small, label %end, label %end
end:
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "f", unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3)
!5 = !DILocation(line: 1, scope: !3)
!6 = distinct !DIAssignID()

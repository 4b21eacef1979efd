target datalayout = "e"
target triple = "x86_64-apple-macosx10.8.0"
module asm "first"
define weak void @f() !dbg !20 { ret void }
!llvm.dbg.cu = !{!21}
!notes = !{!10}
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6, !7, !8}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 1, !"overridden", i32 1}
!2 = !{i32 2, !"warns", i32 1}
!3 = !{i32 5, !"append", !{i32 1}}
!4 = !{i32 6, !"unique", !{i32 1}}
!5 = !{i32 7, !"max", i32 1}
!6 = !{i32 8, !"min", i32 2}
!7 = !{i32 8, !"min on one side", i32 2}
!8 = !{i32 3, !"requires", !{!"Debug Info Version", i32 3}}
!10 = !{!"shared"}
!20 = distinct !DISubprogram(name: "replaced", unit: !21)
!21 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
;---
target datalayout = "e"
target triple = "x86_64-apple-macosx10.10.0"
module asm "second"
@dropped = internal global i8 0
define void @f() !dbg !20 { ret void }
!llvm.dbg.cu = !{!21}
!notes = !{!10, !11}
!llvm.module.flags = !{!0, !1, !2, !3, !4, !5, !6}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{i32 4, !"overridden", i32 2}
!2 = !{i32 2, !"warns", i32 2}
!3 = !{i32 5, !"append", !{i32 1, i32 2}}
!4 = !{i32 6, !"unique", !{i32 1, i32 2}}
!5 = !{i32 2, !"max", i32 2}
!6 = !{i32 8, !"min", i32 1}
!10 = !{!"shared"}
!11 = !{ptr @dropped, ptr @f}
!20 = distinct !DISubprogram(name: "kept", unit: !21)
!21 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "b.c", directory: ""))

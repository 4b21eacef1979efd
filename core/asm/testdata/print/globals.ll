; ModuleID = 'globals.ll'
source_filename = "a \22b\22.c"
target datalayout = "e-P1"

module asm ".text"
module asm "nop\09x"

%0 = type { i32, %inner }
%inner = type <{ i8, [2 x %"a b"] }>
%"a b" = type {}
%handle = type opaque
%in.metadata = type { i1 }

$f = comdat any

$c = comdat largest

@0 = private unnamed_addr constant [3 x i8] c"a\0A\00", section "s", partition "p", align 4
@g = weak_odr hidden thread_local(localexec) addrspace(3) externally_initialized global %0 zeroinitializer, comdat($c), !type !0, !own !0 #0
@h = external dso_local global %handle, code_model "large", no_sanitize_address, sanitize_memtag
@w = extern_weak dllimport global i128
@wide = thread_local global i128 -18446744073709551617
@floats = global { half, bfloat, float, float, double, double, double, x86_fp80, fp128, ppc_fp128 } { half 0xH3C00, bfloat 0xR4000, float 0x7FF4000000000000, float -0.000000e+00, double 0x3FE6666666666666, double 3.000000e-01, double 4.940660e-324, x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001 }
@vectors = global { <2 x i8>, <2 x i1>, <2 x ptr> } { <2 x i8> splat (i8 1), <2 x i1> <i1 true, i1 undef>, <2 x ptr> <ptr @0, ptr @0> }
@packed = global %inner <{ i8 -1, [2 x %"a b"] poison }>
@sum = global i64 add nuw (i64 ptrtoint (ptr @0 to i64), i64 1)
@member = global ptr getelementptr inbounds nuw inrange(-1, 2) ([3 x i8], ptr @0, i32 0, i32 1)
@signed = global [2 x ptr] [ptr ptrauth (ptr @0, i32 1), ptr ptrauth (ptr @0, i32 1, i64 0, ptr @wide)]
@code = global [2 x ptr addrspace(1)] [ptr addrspace(1) blockaddress(@f, %1), ptr addrspace(1) no_cfi @f]

@1 = internal alias i8, ptr @0
@offset = local_unnamed_addr alias i8, getelementptr (i8, ptr @0, i32 1), partition "p"

@chosen = ifunc void (), ptr addrspace(1) @f, !own !1

declare !own !0 protected cc200 noundef signext i8 @d(ptr byval(%inner) align 8, i32 range(i32 0, 4), ...) addrspace(0) #1

; Function Attrs: memory(argmem: read) alignstack(8) uwtable(sync)
define linkonce_odr fastcc ptr @f() unnamed_addr addrspace(1) #2 section "t" comdat align 16 gc "shadow-stack" prefix i8 1 prologue i8 2 !own !1 {
  br label %1

1:                                                ; preds = %0
  ret ptr null
}

declare void @z() addrspace(0)

define ptr @near() addrspace(1) {
  ret ptr dso_local_equivalent @z
}

attributes #0 = { "bss-section"="b" }
attributes #1 = { "k"="v" }
attributes #2 = { memory(argmem: read) alignstack=8 uwtable(sync) "k" }

!\31st\20list = !{!2, !DIExpression(DW_OP_constu, 1, DW_OP_LLVM_convert, 8, DW_ATE_signed, DW_OP_stack_value)}
!empty = !{}

!0 = !{i64 0, !"t\FF"}
!1 = distinct !{!1, null, !0, ptr @0}
!2 = !{!3, !1, %in.metadata undef}
!3 = !{}

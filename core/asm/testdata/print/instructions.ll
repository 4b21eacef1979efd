; ModuleID = 'instructions.ll'
source_filename = "instructions.ll"

declare i32 @personality(...)

declare void @g(ptr, ...)

define void @values(i32 %0, float %"x y", <4 x i32> %v, <vscale x 2 x ptr> %s, ptr %p) {
  %2 = add nuw nsw i32 %0, 1
  %3 = or disjoint i32 %2, %0
  %4 = lshr exact i32 %3, 1
  %5 = fneg fast float %"x y"
  %6 = fcmp nnan ninf ult float %5, 1.500000e+00
  %7 = icmp samesign ult i32 %0, 2
  %8 = select nsz i1 %6, float %5, float %5
  %9 = zext nneg i32 %0 to i64
  %10 = extractelement <4 x i32> %v, i32 0
  %11 = insertelement <4 x i32> %v, i32 1, i64 0
  %12 = shufflevector <4 x i32> %v, <4 x i32> poison, <2 x i32> <i32 1, i32 1>
  %13 = shufflevector <4 x i32> %v, <4 x i32> %v, <2 x i32> <i32 poison, i32 7>
  %14 = select i1 %7, <vscale x 2 x ptr> %s, <vscale x 2 x ptr> shufflevector (<vscale x 2 x ptr> insertelement (<vscale x 2 x ptr> poison, ptr @g, i64 0), <vscale x 2 x ptr> poison, <vscale x 2 x i32> zeroinitializer)
  %15 = insertvalue { i8, [2 x i32] } undef, i32 %0, 1, 0
  %16 = extractvalue { i8, [2 x i32] } %15, 1
  %17 = va_arg ptr %p, double
  %18 = freeze i32 %0
  ret void
}

define void @memory(ptr %p, i32 %n) {
  %a = alloca inalloca i32, i32 %n, align 4
  %b = alloca i8, i64 1, align 2, addrspace(5)
  %c = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4, !nontemporal !0, !noundef !1, !zz !1, !aa !1
  store atomic ptr %p, ptr %p release, align 8, !zz !1, !aa !1
  %d = cmpxchg weak volatile ptr %p, ptr %p, ptr null acq_rel monotonic, align 8
  %e = atomicrmw volatile xchg ptr %p, ptr %p syncscope("singlethread") seq_cst, align 8
  %f = getelementptr nusw nuw [2 x i8], ptr %p, i32 %n, i64 1
  fence syncscope("singlethread") seq_cst
  ret void
}

define void @forward(ptr %p, ...) {
  notail call void (ptr, ...) @g(ptr nonnull %p, i32 signext 1) #1 [ "deopt"(i32 1, ptr %p), "other"() ]
  %r = call reassoc coldcc nofpclass(nan) float %p()
  musttail call void (ptr, ...) @g(ptr %p, ...)
  ret void
}

define i32 @control(i32 %x, ptr %p) personality ptr @personality {
entry:
  switch i32 %x, label %a.label.that.is.too.long.for.the.column.of.comments [
    i32 1, label %"1st"
    i32 2, label %"1st"
  ]

"1st":                                            ; preds = %entry, %entry
  %y = phi i32 [ 1, %entry ], [ 1, %entry ]
  indirectbr ptr %p, [label %0, label %1]

0:                                                ; preds = %"1st"
  callbr void asm sideeffect alignstack inteldialect "jmp $0", "!i"()
          to label %1 [label %done]

1:                                                ; preds = %0, %"1st"
  invoke void %p()
          to label %done unwind label %pad

pad:                                              ; preds = %1
  %e = landingpad { ptr, i32 }
          cleanup
          catch ptr null
          filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %e

a.label.that.is.too.long.for.the.column.of.comments: ; preds = %entry
  switch i32 %x, label %done [
  ]

done:                                             ; preds = %a.label.that.is.too.long.for.the.column.of.comments, %1, %0
  ret i32 %x

dead:                                             ; No predecessors!
  unreachable
}

define void @funclets(ptr %p) personality ptr @personality {
  invoke void %p()
          to label %done unwind label %dispatch

dispatch:                                         ; preds = %0
  %s = catchswitch within none [label %handler] unwind label %clean

handler:                                          ; preds = %dispatch
  %c = catchpad within %s [ptr null, i32 64]
  catchret from %c to label %done

clean:                                            ; preds = %dispatch
  %u = cleanuppad within none []
  cleanupret from %u unwind to caller

done:                                             ; preds = %handler, %0
  ret void
}

define void @moved(ptr addrspace(1) %p) gc "statepoint-example" {
  %t = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) null, i32 0, i32 0, i32 0, i32 0) [ "gc-live"(ptr addrspace(1) %p) ]
  %q = call ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token %t, i32 0, i32 0) ; (%p, %p)
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(none)
declare ptr addrspace(1) @llvm.experimental.gc.relocate.p1(token, i32 immarg, i32 immarg) #0

declare token @llvm.experimental.gc.statepoint.p0(i64 immarg, i32 immarg, ptr, i32 immarg, i32 immarg, ...)

attributes #0 = { nocallback nofree nosync nounwind willreturn memory(none) }
attributes #1 = { nounwind }

!0 = !{i32 1}
!1 = !{}

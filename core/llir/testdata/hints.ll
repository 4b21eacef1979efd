%pair = type { i32, ptr }

@table = global [2 x %pair] [%pair { i32 1, ptr @table }, %pair { i32 2, ptr @second }]

declare void @take(ptr byval(%pair), ptr captures(none)) memory(argmem: read)

define range(i64 0, 9) i64 @second(ptr initializes((0, 4)) %p, i32 %n) {
  %slot = alloca ptr
  call void @llvm.lifetime.start.p0(ptr %slot)
  %field = getelementptr inbounds nuw %pair, ptr %p, i64 0, i32 1
  %old = atomicrmw xchg ptr %field, ptr %slot seq_cst
  call void @take(ptr byval(%pair) %p, ptr %old)
  %bits = or disjoint i32 %n, 1
  %wide = zext nneg i32 %bits to i64
  ret i64 %wide
}

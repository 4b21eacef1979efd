; As clang 9 wrote it.
target triple = "x86_64-pc-linux-gnu"

%node = type { i32, %node*, void (%node*)* }

@text = private constant [4 x i8] c"%d\0A\00"
@second = global i8* getelementptr inbounds ([4 x i8], [4 x i8]* @text, i64 0, i64 1)
@far = global i32 addrspace(1)* addrspacecast (i32* bitcast (i8** @second to i32*) to i32 addrspace(1)*)

define i32 @first(%node* nocapture readonly %n) #0 {
  %copy = alloca %node
  %bytes = bitcast %node* %copy to i8*
  call void @llvm.lifetime.start.p0i8(i64 24, i8* %bytes)
  call void @llvm.memset.p0i8.i64(i8* %bytes, i8 0, i64 24, i32 8, i1 false)
  %field = getelementptr %node, %node* %n, i64 0, i32 0
  %value = load i32, i32* %field, !tbaa !1
  %zeros = call i32 @llvm.ctlz.i32(i32 %value)
  %lanes = shufflevector <2 x i32> undef, <2 x i32> undef, <2 x i32> <i32 undef, i32 1>
  %sum = call i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32> %lanes)
  %most = call i32 @llvm.smax(i32 %sum, i32 %zeros)
  call i32 (i8*, ...) @printf(i8* getelementptr inbounds ([4 x i8], [4 x i8]* @text, i64 0, i64 0), i32 %most)
  ret i32 %value
}

declare i32 @printf(i8*, ...) inaccessiblemem_or_argmemonly
declare void @llvm.lifetime.start.p0i8(i64, i8* nocapture)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)
declare i32 @llvm.ctlz.i32(i32) readnone
declare i32 @llvm.experimental.vector.reduce.add.v2i32(<2 x i32>)

attributes #0 = { argmemonly nounwind readonly }

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"PIC Level", i32 2}
!1 = !{!"int", !2}
!2 = !{!"root"}

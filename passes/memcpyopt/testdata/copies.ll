; RUN: heddle opt -S -passes=memcpyopt %s | FileCheck %s
; RUN: heddle opt --explain -disable-output -passes=memcpyopt %s 2>&1 | FileCheck %s --check-prefix=WHY
; RUN: heddle opt --prove -disable-output -passes=memcpyopt %s

declare void @unknown()

; CHECK-LABEL: @whole(
; CHECK: (ptr %to, ptr align 1 %from, i64 8
; WHY: the memcpy reads *%from in place of %t
define void @whole(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @part(
; CHECK: [[PART:%.*]] = getelementptr {{.*}} ptr %from, i64 2
; CHECK: (ptr %to, ptr align 1 [[PART]], i64 4
define void @part(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t2, i64 4, i1 false)
  ret void
}

; CHECK-LABEL: @most(
; CHECK: (ptr align 1 %to, ptr align 1 %t, i64 2
; CHECK: ptr align 1 %from, i64 6
define void @most(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t2, ptr %from, i64 6, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @too_little(
; CHECK: (ptr %to, ptr %t, i64 8
define void @too_little(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 2, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @may_overlap(
; CHECK: (ptr %to, ptr %t, i64 8
; WHY: goes on reading the copy %t
define void @may_overlap(ptr %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 8, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @origin_changes(
; CHECK: (ptr %to, ptr %t, i64 8
define void @origin_changes(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 8, i1 false)
  store i8 0, ptr %from
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @copy_changes(
; CHECK: (ptr %to, ptr %t, i64 8
define void @copy_changes(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 8, i1 false)
  store i8 0, ptr %t2
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @past_a_call(
; CHECK: (ptr %to, ptr %t, i64 8
define void @past_a_call(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 8, i1 false)
  call void @unknown()
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

; CHECK-LABEL: @past_a_fence(
; CHECK: (ptr %to, ptr %t, i64 8
define void @past_a_fence(ptr noalias %to, ptr %from) {
  %t = alloca [8 x i8]
  %t2 = getelementptr inbounds i8, ptr %t, i64 2
  call void @llvm.memcpy.p0.p0.i64(ptr %t, ptr %from, i64 8, i1 false)
  fence release
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %t, i64 8, i1 false)
  ret void
}

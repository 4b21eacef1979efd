define void @kernel(i32 %flags, i8 %byte, ptr %p) {
  call void @_Z17sub_group_barrierj(i32 %flags)
  call void @_Z17sub_group_barrierji(i32 1, i32 9)
  call i8 @_ZN2cl7__spirv8DecorateEhiih(i8 %byte, i32 28, i32 0, i8 0)
  call i8 @_ZN2cl7__spirv8DecorateEhiih(i8 %byte, i32 21, i32 0, i8 0)
  call void @_ZN2cl7__spirv7ExtInstEv()
  call i32 @_ZN2cl7__spirv3NotEi(i32 1)
  call <4 x float> @_Z6vload4mPKf(i64 0, ptr %p)
  call void @_Z10atomic_addv()
  ret void
}

declare void @_Z17sub_group_barrierj(i32)
declare void @_Z17sub_group_barrierji(i32, i32)
declare i8 @_ZN2cl7__spirv8DecorateEhiih(i8, i32, i32, i8)
declare void @_ZN2cl7__spirv7ExtInstEv()
declare i32 @_ZN2cl7__spirv3NotEi(i32)
declare void @_Z11__spirv_Noti()
declare <4 x float> @_Z6vload4mPKf(i64, ptr)
declare void @_Z10atomic_addv()

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 1}

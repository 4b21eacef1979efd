define void @kernel(float %x, <4 x i32> %v, <4 x float> %a, ptr addrspace(1) %p) {
  %plain = call i8 @_ZN2cl7__spirv11ConvertFToUEfh(float %x, i8 0)
  %saturated = call i8 @_ZN2cl7__spirv8DecorateEhiih(i8 %plain, i32 28, i32 0, i8 0)
  %rounded = call i8 @_ZN2cl7__spirv8DecorateEhiih(i8 %saturated, i32 39, i32 0, i8 0)
  store i8 %plain, ptr addrspace(1) %p
  store i8 %rounded, ptr addrspace(1) %p
  %narrow = call <4 x i16> @_ZN2cl7__spirv8SConvertEDv4_iDv4_s(<4 x i32> %v, <4 x i16> undef)
  %dot = call float @_ZN2cl7__spirv3DotEDv4_fS1_(<4 x float> %a, <4 x float> %a)
  %old = call i32 @_ZN2cl7__spirv10AtomicIAddEPU3AS1jjjj(ptr addrspace(1) %p, i32 1, i32 0, i32 5)
  call void @_ZN2cl7__spirv8NoOpcodeEv()
  call void @_Z17sub_group_barrierj(i32 3)
  call void @_Z17sub_group_barrierji(i32 4, i32 0)
  ret void
}

declare zeroext i8 @_ZN2cl7__spirv11ConvertFToUEfh(float, i8 zeroext) nounwind
declare i8 @_ZN2cl7__spirv8DecorateEhiih(i8, i32, i32, i8)
declare <4 x i16> @_ZN2cl7__spirv8SConvertEDv4_iDv4_s(<4 x i32>, <4 x i16>)
declare float @_ZN2cl7__spirv3DotEDv4_fS1_(<4 x float>, <4 x float>)
declare i32 @_ZN2cl7__spirv10AtomicIAddEPU3AS1jjjj(ptr addrspace(1), i32, i32, i32)
declare void @_ZN2cl7__spirv8NoOpcodeEv()
declare void @_Z17sub_group_barrierj(i32)
declare void @_Z17sub_group_barrierji(i32, i32)

!spirv.Source = !{!0}
!0 = !{i32 4, i32 201000}

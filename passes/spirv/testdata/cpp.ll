; RUN: heddle opt -passes=ocl21-to-spirv,verify %s | FileCheck %s

; A decoration becomes part of the name. What is no operation of SPIR-V stays.
; CHECK-LABEL: @convert(
; CHECK-NEXT: %saturated = call spir_func i8 @{{.*}}__spirv_ConvertFToU_Ruchar_satf(float %x)
; CHECK-NEXT: @{{.*}}__spirv_ControlBarrieriii(i32 3, i32 2, i32 256)
; CHECK-NEXT: @_ZN2cl7__spirv5OtherEv()
define i8 @convert(float %x) {
  %plain = call spir_func i8 @_ZN2cl7__spirv11ConvertFToUEfh(float %x, i8 0)
  %saturated = call spir_func i8 @_ZN2cl7__spirv8DecorateEhiih(i8 %plain, i32 28, i32 0, i8 0)
  call spir_func void @_Z17sub_group_barrierj(i32 1)
  call spir_func void @_ZN2cl7__spirv5OtherEv()
  ret i8 %saturated
}

declare spir_func i8 @_ZN2cl7__spirv11ConvertFToUEfh(float, i8)
declare spir_func i8 @_ZN2cl7__spirv8DecorateEhiih(i8, i32, i32, i8)
declare spir_func void @_Z17sub_group_barrierj(i32)
declare spir_func void @_ZN2cl7__spirv5OtherEv()

!opencl.ocl.version = !{!0}
!0 = !{i32 2, i32 1}

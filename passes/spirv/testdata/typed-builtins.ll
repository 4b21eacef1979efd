; RUN: heddle opt -passes=ocl-to-spirv --typed-pointers %s | FileCheck %s

target triple = "spir64"

declare i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)
declare <2 x float> @_Z5frexpDv2_fPU3AS3Dv2_i(<2 x float>, ptr addrspace(3))
declare i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicfPU3AS4ff(ptr addrspace(4), ptr addrspace(4), float)

; CHECK: @_Z18__spirv_AtomicIAddPU3AS1iiii(i32 addrspace(1)* %
; CHECK: @_Z17__spirv_ocl_frexpDv2_fPU3AS3Dv2_i(<2 x float> %x, <2 x i32> addrspace(3)* %
; CHECK: @_Z29__spirv_AtomicCompareExchangePU3AS4iiiiii(i32 addrspace(4)* %
define void @f(ptr addrspace(1) %sum, <2 x float> %x, ptr addrspace(3) %whole, ptr addrspace(4) %object, ptr addrspace(4) %old) {
  call i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %sum, i32 1)
  call <2 x float> @_Z5frexpDv2_fPU3AS3Dv2_i(<2 x float> %x, ptr addrspace(3) %whole)
  call i1 @_Z30atomic_compare_exchange_strongPU3AS4VU7_AtomicfPU3AS4ff(ptr addrspace(4) %object, ptr addrspace(4) %old, float 1.0)
  ret void
}

; kernel void count(global int *total, global float *in) {
;   int n = convert_int_rte(in[get_global_id(0)]);
;   barrier(CLK_GLOBAL_MEM_FENCE);
;   atomic_add(total, n);
; }
target triple = "spir64"

define spir_kernel void @count(ptr addrspace(1) %total, ptr addrspace(1) %in) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %at = getelementptr float, ptr addrspace(1) %in, i64 %id
  %x = load float, ptr addrspace(1) %at
  %n = call spir_func i32 @_Z15convert_int_rtef(float %x)
  call spir_func void @_Z7barrierj(i32 2)
  %old = call spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1) %total, i32 %n)
  ret void
}

declare spir_func i64 @_Z13get_global_idj(i32)
declare spir_func i32 @_Z15convert_int_rtef(float)
declare spir_func void @_Z7barrierj(i32)
declare spir_func i32 @_Z10atomic_addPU3AS1Vii(ptr addrspace(1), i32)

!opencl.ocl.version = !{!0}
!0 = !{i32 1, i32 2}

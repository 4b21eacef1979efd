#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
kernel void exchange(global atomic_float *f, global atomic_double *d, global atomic_uintptr_t *p, global int *out) {
  float single = 1;
  double wide = 2;
  *out++ = atomic_compare_exchange_strong(f, &single, 3);
  *out++ = atomic_compare_exchange_strong(d, &wide, 4);
  atomic_store(f, single); atomic_init(d, 5); atomic_fetch_add(p, (ptrdiff_t)8);
}

kernel void results(global double3 *d, local half2 *h, global int3 *whole) {
  *d = modf(*d, d + 1) + frexp(*d, whole);
  *h = sincos(*h, h + 1);
}

kernel void unlowered(global float *f, constant short *s, global half *h, global uchar *c) {
  vstore4(vload4(0, f) + vload_half4(1, h) + convert_float4(vload4(2, s)), 3, f);
  vstore_half(*f, 4, h); vstore2(vload2(0, c), 1, c);
  prefetch(f, 16);
}

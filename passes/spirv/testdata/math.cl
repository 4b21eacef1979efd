#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KEEP(value) *(global volatile __typeof__(value) *)out = value;

#define FLOATS(x, n, p, q) \
  KEEP(sqrt(x)) KEEP(fabs(x)) KEEP(acospi(x)) KEEP(pow(x, x)) KEEP(pown(x, n)) KEEP(rootn(x, n)) KEEP(ldexp(x, n)) \
  KEEP(fma(x, x, x)) KEEP(mad(x, x, x)) KEEP(fmax(x, x)) KEEP(ilogb(x)) KEEP(fract(x, p)) KEEP(sincos(x, p)) \
  KEEP(frexp(x, q)) KEEP(remquo(x, x, q)) KEEP(lgamma_r(x, q)) KEEP(clamp(x, x, x)) KEEP(max(x, x)) KEEP(min(x, x)) \
  KEEP(mix(x, x, x)) KEEP(step(x, x)) KEEP(smoothstep(x, x, x)) KEEP(sign(x)) KEEP(degrees(x)) KEEP(dot(x, x)) \
  KEEP(length(x)) KEEP(distance(x, x)) KEEP(normalize(x)) KEEP(isnan(x)) KEEP(isless(x, x)) KEEP(bitselect(x, x, x))

#define INTEGERS(x) \
  KEEP(abs(x)) KEEP(abs_diff(x, x)) KEEP(add_sat(x, x)) KEEP(sub_sat(x, x)) KEEP(hadd(x, x)) KEEP(rhadd(x, x)) \
  KEEP(clamp(x, x, x)) KEEP(clz(x)) KEEP(ctz(x)) KEEP(mad_hi(x, x, x)) KEEP(mad_sat(x, x, x)) KEEP(max(x, x)) \
  KEEP(min(x, x)) KEEP(mul_hi(x, x)) KEEP(rotate(x, x)) KEEP(popcount(x)) KEEP(upsample(x, abs(x))) KEEP(select(x, x, x))

kernel void floats(global void *out, float f, int i, float4 f4, int4 i4, double d, half2 h2, int2 i2, uint u) {
  int whole; int4 whole4;
  FLOATS(f, i, (global float *)out, &whole)
  FLOATS(f4, i4, (global float4 *)out, &whole4)
  KEEP(sin(d)) KEEP(isinf(d)) KEEP(exp(h2)) KEEP(signbit(h2)) KEEP(nan(u)) KEEP(cross(f4, f4)) KEEP(fast_length(f4))
  KEEP(native_divide(f, f)) KEEP(half_exp10(f4)) KEEP(select(f4, f4, i4))
  KEEP(isequal(f, f)) KEEP(isnotequal(f, f)) KEEP(isgreater(f, f)) KEEP(isgreaterequal(f, f)) KEEP(islessequal(f, f))
  KEEP(islessgreater(f, f)) KEEP(isfinite(f)) KEEP(isnormal(f)) KEEP(isordered(f, f)) KEEP(isunordered(f, f))
  KEEP(any(i4)) KEEP(all(i2))
}

kernel void mixed(global void *out, float f, float4 f4, int i, int4 i4, uint u, uint2 u2) {
  KEEP(fmax(f4, f)) KEEP(fmin(f4, 1.0f)) KEEP(max(f4, f)) KEEP(clamp(f4, f, f)) KEEP(mix(f4, f4, f)) KEEP(step(f, f4))
  KEEP(smoothstep(f, f, f4)) KEEP(ldexp(f4, i)) KEEP(min(i4, i)) KEEP(clamp(u2, u, u)) KEEP(shuffle(f4, u2)) KEEP(shuffle2(i4, i4, u2))
}

kernel void integers(global void *out, int i, uint u, char4 c4, ushort2 u2) {
  INTEGERS(i) INTEGERS(u) INTEGERS(c4) INTEGERS(u2)
  KEEP(mad24(i, i, i)) KEEP(mul24(u, u))
}

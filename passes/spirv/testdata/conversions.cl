#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define KEEP(type, value) *(global volatile type *)out = value;
#define TO(type, x) KEEP(type, convert_##type(x)) KEEP(type, convert_##type##_rtz(x))
#define TO_INT(type, x) TO(type, x) KEEP(type, convert_##type##_sat(x)) KEEP(type, convert_##type##_sat_rte(x))
#define FROM(x) TO_INT(uchar, x) TO_INT(int, x) TO_INT(uint, x) TO_INT(long, x) TO(float, x) TO(double, x)

kernel void conversions(global void *out, int i, uint u, float f, float4 f4, short2 s2, uchar3 c3) {
  FROM(i) FROM(u) FROM(f)
  TO_INT(ushort4, f4) TO(half4, f4) TO_INT(char2, s2) TO(float3, c3) TO_INT(long3, c3)
}

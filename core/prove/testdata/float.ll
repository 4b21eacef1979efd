; Floating point.

; => refuted; require 'nsz' on %r in the source
define float @src_plus_zero(float %x) {
  %r = fadd float %x, 0.0
  ret float %r
}
define float @tgt_plus_zero(float %x) {
  ret float %x
}

; => proved
define float @src_minus_zero(float %x) {
  %r = fadd float %x, -0.0
  ret float %r
}
define float @tgt_minus_zero(float %x) {
  ret float %x
}

; => refuted
define float @src_new_nan(float noundef %x) {
  ret float %x
}
define float @tgt_new_nan(float noundef %x) {
  %r = fmul float %x, 1.0
  ret float %r
}

; => proved
define double @src_commute(double %x, double %y) {
  %r = fmul double %x, %y
  ret double %r
}
define double @tgt_commute(double %x, double %y) {
  %r = fmul double %y, %x
  ret double %r
}

; => refuted
define float @src_regroup(float %x, float %y) {
  %a = fadd float %x, %y
  %r = fsub float %a, %y
  ret float %r
}
define float @tgt_regroup(float %x, float %y) {
  ret float %x
}

; => unknown; not modelled: the flag 'reassoc'
define half @src_reassoc(half %x) {
  %a = fadd reassoc half %x, 1.0
  %r = fadd reassoc half %a, 1.0
  ret half %r
}
define half @tgt_reassoc(half %x) {
  %r = fadd reassoc half %x, 2.0
  ret half %r
}

; => proved
define half @src_double(half noundef %x) {
  %r = fmul half %x, 2.0
  ret half %r
}
define half @tgt_double(half noundef %x) {
  %r = fadd half %x, %x
  ret half %r
}

; => proved
define i1 @src_class(float nofpclass(nan) %x) {
  %r = fcmp ord float %x, 0.0
  ret i1 %r
}
define i1 @tgt_class(float nofpclass(nan) %x) {
  ret i1 true
}

; => proved
define i16 @src_round_trip(i16 %x) {
  %f = sitofp i16 %x to float
  %r = fptosi float %f to i16
  ret i16 %r
}
define i16 @tgt_round_trip(i16 %x) {
  ret i16 %x
}

; => refuted
define i32 @src_lossy_trip(i32 %x) {
  %f = sitofp i32 %x to float
  %r = fptosi float %f to i32
  ret i32 %r
}
define i32 @tgt_lossy_trip(i32 %x) {
  ret i32 %x
}

declare float @fabsf(float)

; => proved
define float @src_fabs_call(float %x) {
  %r = call float @fabsf(float %x)
  ret float %r
}
define float @tgt_fabs_call(float %x) {
  %r = call float @llvm.fabs.f32(float %x)
  ret float %r
}

; => unknown; not modelled: the flag 'reassoc'
define half @src_reassoc_spread(half %x, half %y, half %z) {
  %m = fadd reassoc half %x, %y
  %r = fadd half %m, %z
  ret half %r
}
define half @tgt_reassoc_spread(half %x, half %y, half %z) {
  %m = fadd reassoc half %x, %y
  %r = fadd reassoc half %m, %z
  ret half %r
}

; => refuted
define float @src_reduce_one(<1 x float> %v) {
  %r = call float @llvm.vector.reduce.fmax.v1f32(<1 x float> %v)
  ret float %r
}
define float @tgt_reduce_one(<1 x float> %v) {
  %r = call nnan float @llvm.vector.reduce.fmax.v1f32(<1 x float> %v)
  ret float %r
}

; Only a partial product is infinite.
; => unknown; not modelled: 'ninf' on the partial results of a reduction
define half @src_partial_infinity() {
  %r = call ninf half @llvm.vector.reduce.fmul.v2f16(half 0xH7BFF, <2 x half> <half 0xH7BFF, half 0.0>)
  ret half %r
}
define half @tgt_partial_infinity() {
  ret half 1.0
}

; Here the result is.
; => proved
define half @src_final_infinity() {
  %r = call ninf half @llvm.vector.reduce.fmul.v2f16(half 0xH7BFF, <2 x half> <half 0xH7BFF, half 1.0>)
  ret half %r
}
define half @tgt_final_infinity() {
  ret half 1.0
}

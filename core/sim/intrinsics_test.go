package sim

import "testing"

// Every lane that a mask leaves out is outside @cells.
const maskedProgram = `
@cells = global [3 x i32] [i32 1, i32 2, i32 3]
@format = constant [4 x i8] c"%d \00"
declare i32 @printf(ptr, ...)
define void @print(<4 x i32> %lanes) {
  %digits = mul <4 x i32> %lanes, <i32 1000, i32 100, i32 10, i32 1>
  %number = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %digits)
  call i32 (ptr, ...) @printf(ptr @format, i32 %number)
  ret void
}
define i32 @main() {
  %three = icmp ult <4 x i32> <i32 0, i32 1, i32 2, i32 3>, splat (i32 3)
  %reversed = getelementptr i32, ptr @cells, <4 x i32> <i32 2, i32 1, i32 0, i32 -1>
  %a = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr @cells, <4 x i1> %three, <4 x i32> splat (i32 9))
  call void @print(<4 x i32> %a)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %a, <4 x ptr> %reversed, <4 x i1> %three)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> splat (i32 7), ptr @cells, <4 x i1> <i1 0, i1 1, i1 0, i1 0>)
  %b = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %reversed, <4 x i1> %three, <4 x i32> splat (i32 8))
  call void @print(<4 x i32> %b)
  ret i32 0
}
`

func TestMaskedAccesses(t *testing.T) {
	result := run(parse(t, maskedProgram), Options{})
	if result.Stdout != "1239 1738 " || len(result.Findings) > 0 {
		t.Errorf("got %q, %v, %s", result.Stdout, result.Findings, result.Diagnostics)
	}
}

// The search reads past the byte that it finds, into bytes that have no value.
const intrinsicsProgram = `
@format = constant [16 x i8] c"%d %g %g %g %g\0A\00"
declare i32 @printf(ptr, ...)
define i32 @main() {
  %text = alloca [4 x i8]
  store <2 x i8> <i8 1, i8 7>, ptr %text
  %bytes = load <4 x i8>, ptr %text
  %matches = icmp eq <4 x i8> %bytes, splat (i8 7)
  %index = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> %matches, i1 true)
  %parts = call {double, double} @llvm.modf.f64(double -2.25)
  %fraction = extractvalue {double, double} %parts, 0
  %whole = extractvalue {double, double} %parts, 1
  %endless = call {double, double} @llvm.modf.f64(double 0xFFF0000000000000)
  %none = extractvalue {double, double} %endless, 0
  %power = call double @llvm.powi.f64.i32(double 2.0, i32 -3)
  call i32 (ptr, ...) @printf(ptr @format, i32 %index, double %fraction, double %whole, double %none, double %power)
  ret i32 0
}
`

func TestIntrinsicsOfOptimisedCode(t *testing.T) {
	result := run(parse(t, intrinsicsProgram), Options{})
	if result.Stdout != "1 -0.25 -2 -0 0.125\n" || len(result.Findings) > 0 {
		t.Errorf("got %q, %v, %s", result.Stdout, result.Findings, result.Diagnostics)
	}
}

; What Go leaves to the platform: a conversion out of range, the sign of a NaN, fusing.
@format = private constant [16 x i8] c"%d %f %.17g %a\0A\00"
@huge = global double 1.0e30
@tenth = global double 0.1

define i32 @main() {
  %huge = load double, ptr @huge
  %tenth = load double, ptr @tenth
  %int = fptosi double %huge to i32
  %frozen = freeze i32 %int
  %zero = fsub double %huge, %huge
  %nan = fdiv double %zero, %zero
  %sum = call double @llvm.fmuladd.f64(double %tenth, double 10.0, double -1.0)
  %root = call double @llvm.sqrt.f64(double %tenth)
  call i32 (ptr, ...) @printf(ptr @format, i32 %frozen, double %nan, double %sum, double %root)
  ret i32 0
}

declare double @llvm.fmuladd.f64(double, double, double)
declare double @llvm.sqrt.f64(double)
declare i32 @printf(ptr, ...)

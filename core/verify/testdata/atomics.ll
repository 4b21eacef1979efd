define void @f(ptr %p) {
  %x = load atomic i32, ptr %p release, align 4
  ret void
}

define void @f(ptr %p) {
  store atomic i32 0, ptr %p acquire, align 4
  ret void
}

define void @f(ptr %p) {
  %x = load atomic i24, ptr %p seq_cst, align 4
  ret void
}

define void @f(ptr %p) {
  %x = cmpxchg ptr %p, i32 0, i32 1 seq_cst release
  ret void
}

define void @f(ptr %p) {
  %x = cmpxchg ptr %p, float 0.0, float 1.0 seq_cst seq_cst
  ret void
}

define void @f(ptr %p) {
  %x = atomicrmw fadd ptr %p, i32 1 seq_cst
  ret void
}

define void @f(ptr %p) {
  %x = atomicrmw add ptr %p, i32 1 unordered
  ret void
}

define void @f() {
  fence monotonic
  ret void
}

@common = common global i8 0, align 16
@weak = weak global i32 1
@declared = external hidden global i32
@maybe = extern_weak global i32
@constant = external constant i32
@far = external addrspace(1) global i32
@local = internal global i32 1
@refs = global [6 x ptr] [ptr @declared, ptr @maybe, ptr @constant, ptr @local, ptr @once, ptr addrspacecast (ptr addrspace(1) @far to ptr)]
define linkonce_odr i32 @once() unnamed_addr { ret i32 1 }
define linkonce_odr i32 @unused() { ret i32 1 }
declare void @promises() nocallback
define void @first() {
  call void @promises() nocallback
  ret void
}
;---
@common = common global i64 0, align 8
@weak = global i32 2
@declared = protected unnamed_addr global i32 2
@maybe = available_externally global i32 2
@constant = external global i32
@far = global i32 2
@local = global i32 2
define weak i32 @once() { ret i32 2 }
define internal void @first() {
  store ptr blockaddress(@first, %again), ptr @constant
  br label %again
again:
  call void @helper(ptr @lazy)
  br label %again
}
define private void @helper(ptr) { ret void }
define linkonce void @lazy() { ret void }
define void @second() {
  call void @first()
  ret void
}

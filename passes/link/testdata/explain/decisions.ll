$c = comdat any
%point = type { i32, i32 }
@weak = weak global %point zeroinitializer
@c = global i8 1, comdat
@count = internal global i8 1
@user = global ptr @count
;---
$c = comdat any
%size = type { i32, i32 }
@weak = global %size zeroinitializer
@c = global i8 2, comdat
@count = global i8 2
define linkonce void @unused() { ret void }

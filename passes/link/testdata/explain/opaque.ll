; Unlike llvm-link 22, an opaque struct takes the body that another module gives it.
%file = type opaque
%inner = type opaque
%outer = type { %inner, i8 }
@stdin = external global %file
@a = external global %outer
@refs = global [2 x ptr] [ptr @stdin, ptr @a]
;---
%stream = type { i32, ptr }
; The last field differs, so the match of the first is undone.
%other = type { i64 }
%rival = type { %other, i16 }
@stdin = global %stream zeroinitializer
@a = external global %rival
@b = global %rival zeroinitializer

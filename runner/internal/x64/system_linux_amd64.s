#include "textflag.h"

// The code keeps no register but the stack pointer. Go's convention for assembly asks only for the
// frame pointer besides, and the assembler saves that in any function that has a frame.
TEXT ·enter(SB), NOSPLIT, $8-17
	MOVQ code+0(FP), AX
	MOVQ memory+8(FP), R15
	CALL AX
	MOVB AX, hasTrapped+16(FP)
	RET

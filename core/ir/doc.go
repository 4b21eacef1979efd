// Package ir models LLVM 22's intermediate representation.
//
// A [Module] holds globals; a [Function] holds blocks; a [Block] holds a list
// of instructions. All instructions are one struct, [Instr], and [Opcode]
// documents the operands of each. A [Builder] makes them. Package asm reads and
// prints the text, and this is how its parts are named here:
//
//	@count = global i32 0                 ; a Variable, whose Init is a ConstInt
//	define i32 @next(i32 %step) {         ; a Function with one Param
//	entry:                                ; a Block
//	  %old = load i32, ptr @count         ; an Instr, whose Op is OpLoad
//	  %new = add nsw i32 %old, %step      ; its operands are an Instr and a Param; nsw is in its Flags
//	  ret i32 %new, !note !0              ; a terminator, with an Attachment
//	}
//
// Whatever can be an operand is a [Value]. An instruction is the value that it
// produces, so operand 0 of the add is the load itself, and not its name.
//
// # Identity
//
// There is no context object. Types are interned, so == compares them, and any
// module may use them. Literals ([ConstInt], [ConstFloat], [ConstZero],
// [ConstUndef], [ConstPoison] and [ConstBytes]) are plain Go values, so ==
// compares them too. Every other value is a pointer with an identity;
// [Identical] compares compound constants by content.
//
// # Use-lists
//
// Every value with an identity knows its uses: instructions, parameters,
// blocks, globals and compound constants. A compound constant counts as a user
// of its operands only while it is itself used, so no list holds a dead one.
// Metadata follows [ReplaceAllUses] but does not count as a use.
//
// So a rewrite is short. This one turns x*1 into x:
//
//	for i := range f.Instrs() {
//		if i.Op == ir.OpMul && i.Type() == ir.I32 && i.Operand(1) == ir.Int(ir.I32, 1) {
//			i.ReplaceWith(i.Operand(0))
//		}
//	}
//
// What is taken out comes in two strengths. Detach leaves a thing whole, to be
// put somewhere else. Erase also lets go of its operands, and is for good.
//
// # Names
//
// A global's name is unique in its module. A local name is only a hint: the
// printer numbers unnamed values and adds a suffix to repeated names.
//
// # Limits
//
// Nothing here checks that a module is valid, and a module must not be used by
// two goroutines at once.
//
// # Reading the source
//
// Start with value.go and operands.go, which keep the use-lists, and then instr.go, block.go, function.go
// and module.go. The files type*.go, constant*.go, attr*.go, metadata*.go and layout*.go each stand alone.
package ir

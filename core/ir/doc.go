// Package ir models LLVM 22's intermediate representation.
//
// A [Module] holds globals; a [Function] holds blocks; a [Block] holds a list
// of instructions. All instructions are one struct, [Instr], and [Opcode]
// documents the operands of each. A [Builder] makes them.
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
// # Names
//
// A global's name is unique in its module. A local name is only a hint: the
// printer numbers unnamed values and adds a suffix to repeated names.
//
// Nothing here checks that a module is valid, and a module must not be used by
// two goroutines at once.
package ir

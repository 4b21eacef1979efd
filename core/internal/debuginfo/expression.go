package debuginfo

import (
	"iter"
	"strings"
	"sync"
)

// The operations of a DIExpression that have rules of their own.
const (
	OpConsts     = 0x11
	OpStackValue = 0x9f
	OpFragment   = 0x1000
	OpConvert    = 0x1001
	OpEntryValue = 0x1003
	OpArg        = 0x1005

	opSwap = 0x16
	// The operations on a numbered register are DW_OP_reg0 to 31, and then DW_OP_breg0 to 31, which take an offset.
	opReg0   = 0x50
	opBreg0  = 0x70
	opBreg31 = 0x8f
)

// allowedOperations are those that LLVM allows, besides the ones on a numbered register, by their number of
// arguments.
var allowedOperations = [...]string{
	0: `deref xderef dup over swap rot lit0 push_object_address stack_value LLVM_implicit_pointer
		abs neg plus minus mul div mod and or xor not shl shr shra eq ne lt le gt ge`,
	1: "constu consts plus_uconst regx deref_size LLVM_tag_offset LLVM_entry_value LLVM_arg",
	2: "bregx LLVM_fragment LLVM_convert LLVM_extract_bits_sext LLVM_extract_bits_zext",
}

// arities is allowedOperations by the code of each operation.
var arities = sync.OnceValue(func() map[uint64]int {
	table := map[uint64]int{}
	for count, names := range allowedOperations {
		for name := range strings.FieldsSeq(names) {
			op, _ := Operations.Value("DW_OP_" + name)
			table[op] = count
		}
	}
	return table
})

func arity(op uint64) int {
	if op >= opBreg0 && op <= opBreg31 {
		return 1
	}
	return arities()[op]
}

// An Expression is the elements of a DIExpression: operations, each followed by its arguments.
type Expression []uint64

// ExpressionOf returns the elements that a node's operands hold as numbers of type N.
func ExpressionOf[N ~uint64, M any](operands []M) Expression {
	e := make(Expression, len(operands))
	for i, operand := range operands {
		number, _ := any(operand).(N)
		e[i] = uint64(number)
	}
	return e
}

// Operations yields each operation with those of its arguments that are there.
func (e Expression) Operations() iter.Seq2[uint64, []uint64] {
	return func(yield func(uint64, []uint64) bool) {
		for rest := e; len(rest) > 0; {
			end := min(1+arity(rest[0]), len(rest))
			if !yield(rest[0], rest[1:end]) {
				return
			}
			rest = rest[end:]
		}
	}
}

// IsValid reports whether LLVM accepts e. Like LLVM, it looks no further than
// a numbered register or an entry value.
func (e Expression) IsValid() bool {
	at := 0
	for op, args := range e.Operations() {
		_, allowed := arities()[op]
		rest := e[at+1+len(args):]
		switch {
		case len(args) < arity(op):
			return false
		case op >= opReg0 && op <= opBreg31:
			return true
		case op == OpEntryValue:
			// It covers one operation, and comes first or after "DW_OP_LLVM_arg, 0".
			followsFirstArg := at == 2 && e[0] == OpArg && e[1] == 0
			return args[0] == 1 && (at == 0 || followsFirstArg)
		case !allowed:
			return false
		case op == opSwap && len(e) == 1: // there is nothing to swap with
			return false
		case op == OpFragment && len(rest) > 0: // a fragment comes last
			return false
		case op == OpStackValue && len(rest) > 0 && rest[0] != OpFragment: // and this, but for a fragment
			return false
		}
		at += 1 + len(args)
	}
	return true
}

package debuginfo

import "iter"

// The operations of a DIExpression that have rules of their own.
const (
	OpConsts     = 0x11
	OpStackValue = 0x9f
	OpFragment   = 0x1000
	OpConvert    = 0x1001
	OpEntryValue = 0x1003
	OpArg        = 0x1005

	opSwap                    = 0x16
	opReg0, opBreg0, opBreg31 = 0x50, 0x70, 0x8f
)

// arities holds the operations that LLVM allows, besides those on a numbered
// register, each with its number of arguments.
var arities = map[uint64]int{
	0x06: 0, 0x12: 0, 0x14: 0, opSwap: 0, 0x17: 0, 0x18: 0, 0x30: 0, 0x97: 0, OpStackValue: 0, 0x1004: 0, // the stack
	0x19: 0, 0x1a: 0, 0x1b: 0, 0x1c: 0, 0x1d: 0, 0x1e: 0, 0x1f: 0, 0x20: 0, 0x21: 0, 0x22: 0, // arithmetic
	0x24: 0, 0x25: 0, 0x26: 0, 0x27: 0, 0x29: 0, 0x2a: 0, 0x2b: 0, 0x2c: 0, 0x2d: 0, 0x2e: 0, // shifts and comparisons
	0x10: 1, OpConsts: 1, 0x23: 1, 0x90: 1, 0x94: 1, 0x1002: 1, OpEntryValue: 1, OpArg: 1,
	0x92: 2, OpFragment: 2, OpConvert: 2, 0x1006: 2, 0x1007: 2,
}

func arity(op uint64) int {
	if op >= opBreg0 && op <= opBreg31 {
		return 1
	}
	return arities[op]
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
		_, allowed := arities[op]
		rest := e[at+1+len(args):]
		switch {
		case len(args) < arity(op):
			return false
		case op >= opReg0 && op <= opBreg31:
			return true
		case op == OpEntryValue:
			return args[0] == 1 && (at == 0 || at == 2 && e[0] == OpArg && e[1] == 0)
		case !allowed, op == opSwap && len(e) == 1, op == OpFragment && len(rest) > 0,
			op == OpStackValue && len(rest) > 0 && rest[0] != OpFragment:
			return false
		}
		at += 1 + len(args)
	}
	return true
}

package erase

import (
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// DWARF's numbers, and from 0x1000 on LLVM's.
const (
	opConstu     = 0x10
	opConsts     = 0x11
	opAnd        = 0x1a
	opDiv        = 0x1b
	opMinus      = 0x1c
	opMod        = 0x1d
	opMul        = 0x1e
	opOr         = 0x21
	opPlus       = 0x22
	opPlusUconst = 0x23
	opShl        = 0x24
	opShr        = 0x25
	opShra       = 0x26
	opXor        = 0x27
	opEq         = 0x29
	opGe         = 0x2a
	opGt         = 0x2b
	opLe         = 0x2c
	opLt         = 0x2d
	opNe         = 0x2e
	opLit0       = 0x30
	opStackValue = 0x9f
	opFragment   = 0x1000
	opConvert    = 0x1001
	opArg        = 0x1005

	encodingSigned   = 5
	encodingUnsigned = 7
)

// An expression is a DIExpression: a program for a stack machine.
type expression []operation

type operation struct {
	op   uint64
	args []uint64
}

func step(op uint64, args ...uint64) operation { return operation{op, args} }

func expressionOf(md ir.Metadata) (e expression) {
	for op, args := range md.(*ir.MDNode).Operations() {
		e = append(e, operation{op, args})
	}
	return e
}

func (e expression) node() *ir.MDNode {
	elements := make([]ir.Metadata, 0, e.size())
	for _, o := range e {
		elements = append(elements, ir.MDInt(o.op))
		for _, arg := range o.args {
			elements = append(elements, ir.MDInt(arg))
		}
	}
	return &ir.MDNode{Kind: "DIExpression", Operands: elements}
}

func (e expression) size() (elements int) {
	for _, o := range e {
		elements += 1 + len(o.args)
	}
	return elements
}

// countInputs returns how many values e reads by number. It is 0 if e starts with its only value on the stack.
func (e expression) countInputs() (count uint64) {
	for _, o := range e {
		if o.op == opArg {
			count = max(count, o.args[0]+1)
		}
	}
	return count
}

// applying returns e with some steps done to one of its inputs, wherever that is
// read. With isValue, it says that the result is a value and no longer a place.
func (e expression) applying(steps expression, input int, isValue bool) expression {
	result := make(expression, 0, len(e)+len(steps)+1)
	if e.countInputs() == 0 {
		result = append(result, steps...)
		isValue = isValue && len(steps) > 0
	}
	for _, o := range e {
		if isValue && o.op == opFragment {
			result = append(result, step(opStackValue))
		}
		isValue = isValue && o.op != opFragment && o.op != opStackValue
		result = append(result, o)
		if o.op == opArg && o.args[0] == uint64(input) {
			result = append(result, steps...)
		}
	}
	if isValue {
		result = append(result, step(opStackValue))
	}
	return result
}

// folded returns e with its arithmetic on constants done, as far as LLVM does it.
func (e expression) folded() expression {
	plain := e.spelledOut()
	for at := 0; at < len(plain); {
		replacement, length := plain[at:].foldStart()
		if length == 0 {
			at++
			continue
		}
		plain = slices.Replace(plain, at, at+length, replacement...)
		at = 0 // The new constant may fold with one before it.
	}
	return plain.shortened()
}

// spelledOut returns e with every constant written as DW_OP_constu, the one form that the rules know.
func (e expression) spelledOut() expression {
	plain := make(expression, 0, len(e)+2)
	for _, o := range e {
		switch o.op {
		case opLit0:
			plain = append(plain, step(opConstu, 0))
		case opPlusUconst:
			plain = append(plain, step(opConstu, o.args...), step(opPlus))
		default:
			plain = append(plain, o)
		}
	}
	return plain
}

// shortened takes back what spelledOut does.
func (e expression) shortened() expression {
	short := make(expression, 0, len(e))
	for at := 0; at < len(e); at++ {
		o := e[at]
		switch {
		case o.op == opConstu && o.args[0] == 0:
			short = append(short, step(opLit0))
		case o.op == opConstu && e.opAt(at+1) == opPlus:
			short = append(short, step(opPlusUconst, o.args...))
			at++
		default:
			short = append(short, o)
		}
	}
	return short
}

// opAt returns 0 past the end.
func (e expression) opAt(n int) uint64 {
	if n >= len(e) {
		return 0
	}
	return e[n].op
}

// neutral has the right operand with which an operation changes nothing.
var neutral = map[uint64]uint64{opPlus: 0, opMinus: 0, opShl: 0, opShr: 0, opMul: 1, opDiv: 1}

// foldStart returns what may stand for the first so many operations. The length is 0 if no rule applies.
func (e expression) foldStart() (replacement expression, length int) {
	if e.opAt(0) != opConstu {
		return nil, 0
	}
	first := e[0].args[0]
	op := e.opAt(1)
	if identity, has := neutral[op]; has && identity == first {
		return nil, 2
	}
	// second is where another constant stands that can be joined to the first.
	var second int
	commutes := op == opPlus || op == opMul
	switch {
	case op == opConstu: // a b op
		second = 1
		op = e.opAt(2)
	case commutes && e.opAt(2) == opConstu && e.opAt(3) == op: // a op b op
		second = 2
	case commutes && e.opAt(2) == opArg && e.opAt(3) == op && e.opAt(4) == opConstu && e.opAt(5) == op:
		second = 4 // a op input op b op
	default:
		return nil, 0
	}
	joined, isExact := compute(op, first, e[second].args[0])
	if !isExact {
		return nil, 0
	}
	return append(expression{step(opConstu, joined)}, e[1:second]...), second + 2
}

// compute reports whether the result is known, and has lost no bit.
func compute(op, x, y uint64) (result uint64, isExact bool) {
	switch op {
	case opPlus:
		return x + y, x+y >= x
	case opMinus:
		return x - y, x >= y
	case opMul:
		high, low := bits.Mul64(x, y)
		return low, high == 0
	case opDiv:
		return x / max(y, 1), y != 0
	case opShl:
		return x << y, y < 64 && x<<y>>y == x
	case opShr:
		return x >> y, y < 64 && x>>y<<y == x
	}
	return 0, false
}

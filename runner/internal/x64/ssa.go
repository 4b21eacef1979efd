package x64

import "math"

// A function is in static single assignment form. Each block comes after
// those that lead to it, except for the jumps back to the head of a loop.
type function struct {
	blocks []*block
	// positions is how many there are: see live.go.
	positions int
}

// A block ends with a jump, a branch, a return or a trap. Only jumps lead to
// one that has several predecessors, so there is always a place for the moves of its phis.
type block struct {
	index        int
	phis, values []*value
	preds, succs []*block
	// locals has the values of some of them at its end, while the function is built.
	locals map[int]*value

	// isUnlikely says that the branch to it is seldom taken. Its rarity is the
	// fewest such branches on a path to it, and its weight a guess at how often it runs.
	isUnlikely bool
	rarity     int
	weight     float64

	// start and end are positions.
	start, end int
	label      label
}

func (b *block) exit() *value { return b.values[len(b.values)-1] }

// A value is an instruction, and its result if it has one. An i32 is always held with zeros above it.
type value struct {
	op op
	// isWide says that it works on i64s or on doubles, and isFloat that its result is a float or a double.
	isWide, isFloat bool
	// size is the bytes that a load, a store or an extension takes.
	size      uint8
	condition condition
	// number is a constant's bits, an access's offset, a rounding's mode, or the index of a parameter or a callee.
	number uint64
	args   []*value
	// block is nil for a constant, which is made anew wherever it is used.
	block *block

	// replacement is set once another value is known to be the same.
	replacement *value
	// most is an upper bound on an integer, taken as unsigned.
	most uint64
	uses int
	// isFused says that it has no instruction of its own, but is part of its one user's.
	isFused  bool
	position int
	web      *web
}

// An op says what a value does. Those with no comment are as in WebAssembly.
type op uint8

const (
	opConstant op = iota + 1
	opParam
	opPhi
	opLoad // from the address args[0] + number, with zeros above
	// opSelect and opBranch have a comparison of their own as args[0].
	opSelect

	opAdd
	opSub
	opMul
	opAnd
	opOr
	opXor
	opShl
	opShrS
	opShrU
	opRotr
	opClz
	opCtz
	opPopcnt
	opWrap
	opExtend // the sign of the low bytes
	opCompare

	opFloatAdd
	opFloatSub
	opFloatMul
	opFloatDiv
	opSqrt
	opAbs
	opNeg
	opRound
	opFloatEqual
	opFloatAbove // compares with the condition above or aboveOrEqual, or else the negation of one
	opConvertS   // from an i64
	opConvertU
	opTruncate // a double to an i64
	opPromote
	opDemote
	opToBits
	opFromBits

	// The rest have an effect, so they stay even if nothing uses them.
	opDivS
	opDivU
	opRemS
	opRemU
	opCheck // traps unless args[0] is below the constant args[1]
	// These three and a call may change the memory.
	opStore // args[1] at the address args[0] + number
	opCopy
	opFill
	opCall
	opJump
	opBranch // to the first successor if its comparison holds
	opReturn
	opTrap
)

func (o op) hasEffect() bool     { return o >= opDivS }
func (o op) changesMemory() bool { return o >= opStore && o <= opCall }
func (o op) hasResult() bool     { return o < opCheck || o == opCall }
func (o op) isComparison() bool  { return o == opCompare || o == opFloatAbove }

func (o op) commutes() bool {
	return o == opAdd || o == opMul || o == opAnd || o == opOr || o == opXor
}

// A condition is how two integers compare, by the number that the processor has for it.
type condition uint8

const (
	overflow       condition = 0x0
	below          condition = 0x2
	aboveOrEqual   condition = 0x3
	equal          condition = 0x4
	notEqual       condition = 0x5
	belowOrEqual   condition = 0x6
	above          condition = 0x7
	less           condition = 0xc
	greaterOrEqual condition = 0xd
	lessOrEqual    condition = 0xe
	greater        condition = 0xf
)

func (c condition) negated() condition { return c ^ 1 }

// mirrored returns the condition for the operands in the other order.
func (c condition) mirrored() condition {
	return [...]condition{
		equal: equal, notEqual: notEqual,
		below: above, above: below, belowOrEqual: aboveOrEqual, aboveOrEqual: belowOrEqual,
		less: greater, greater: less, lessOrEqual: greaterOrEqual, greaterOrEqual: lessOrEqual,
	}[c]
}

func constant(bits uint64) *value { return &value{op: opConstant, number: bits, most: bits} }

func (v *value) isConstant() bool       { return v.op == opConstant }
func (v *value) is(integer uint64) bool { return v.isConstant() && v.number == integer }

// mask has a 1 for each bit that v works on.
func (v *value) mask() uint64 {
	if v.isWide {
		return math.MaxUint64
	}
	return math.MaxUint32
}

// width returns the number of those.
func (v *value) width() uint64 {
	if v.isWide {
		return 64
	}
	return 32
}

// resolved returns the value that stands for v.
func (v *value) resolved() *value {
	last := v
	for last.replacement != nil {
		last = last.replacement
	}
	if last != v {
		v.replacement = last
	}
	return last
}

func (v *value) resolveArgs() {
	for i, arg := range v.args {
		v.args[i] = arg.resolved()
	}
}

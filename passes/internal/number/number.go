// Package number gives values numbers, so that instructions which compute the same from the same have equal keys.
package number

import (
	"encoding/binary"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/motion"
)

// A Number stands for a value. None is 0.
type Number int32

// A Key says what an operation computes. It leaves out flags and metadata, which [motion.Merge] reconciles.
type Key struct {
	op        ir.Opcode
	pred      ir.Predicate
	typ, elem *ir.Type
	operands  [3]Number
	// rest has further operands, indices, and whatever else tells operations apart.
	rest string
}

// A Table holds the numbers of one function's values.
type Table struct {
	// instrs is indexed by instruction.
	instrs []Number
	others map[ir.Value]Number
	keys   map[Key]Number
	last   Number
}

// NewTable returns a Table in which no two values have been found equal.
func NewTable(f *ir.Function) *Table {
	size := 0
	for range f.Instrs() {
		size++
	}
	// Growing a map costs more than filling it. About half of all instructions have a key.
	return &Table{others: make(map[ir.Value]Number, size/4), keys: make(map[Key]Number, size/2)}
}

// Of returns the number of a value. An instruction that has been given none gets one of its own.
func (t *Table) Of(v ir.Value) Number {
	if i, isInstr := v.(*ir.Instr); isInstr {
		if i.ID() >= len(t.instrs) || t.instrs[i.ID()] == 0 {
			t.Set(i, t.fresh())
		}
		return t.instrs[i.ID()]
	}
	n := t.others[v]
	if n == 0 {
		n = t.ofNew(v)
		t.others[v] = n
	}
	return n
}

// ofNew numbers a value that is no instruction. Compound constants are not unique, so they go by their content.
func (t *Table) ofNew(v ir.Value) Number {
	key := Key{typ: v.Type()}
	switch c := v.(type) {
	case *ir.ConstAggregate, *ir.ConstSplat:
	case *ir.ConstExpr:
		key.op = c.Op
		key.elem = c.ElemType
		key.rest = "constant " + c.Flags.String()
	default:
		return t.fresh()
	}
	var operands []Number
	for _, operand := range v.(ir.User).Operands() {
		operands = append(operands, t.Of(operand))
	}
	return t.OfKey(key.with(operands))
}

func (t *Table) fresh() Number {
	t.last++
	return t.last
}

// Set gives an instruction a number.
func (t *Table) Set(i *ir.Instr, n Number) {
	if i.ID() >= len(t.instrs) {
		t.instrs = append(t.instrs, make([]Number, i.Func().NumValueIDs()-len(t.instrs))...)
	}
	t.instrs[i.ID()] = n
}

// OfKey returns the number that all operations with a key share.
func (t *Table) OfKey(key Key) Number {
	n := t.keys[key]
	if n == 0 {
		n = t.fresh()
		t.keys[key] = n
	}
	return n
}

// IsPure reports whether i always gives the same for the same operands, and a second one is needless.
func IsPure(i *ir.Instr) bool {
	if i.Call == nil {
		return motion.IsArithmetic(i)
	}
	return IsRelaxed(i) || i.Type() != ir.Void && effect.Access(i) == ir.NoAccess && IsRepeatable(i)
}

// IsRelaxed reports whether i is constrained floating-point arithmetic whose rounding is fixed, and whose exceptions
// need not be kept.
func IsRelaxed(i *ir.Instr) bool {
	if i.Op != ir.OpCall || !effect.IsIntrinsic(i, "experimental.constrained") {
		return false
	}
	for _, operand := range i.Operands() {
		mode, _ := operand.(ir.MetadataArg)
		if mode.Metadata == ir.MDString("fpexcept.strict") || mode.Metadata == ir.MDString("round.dynamic") {
			return false
		}
	}
	// These two round as the environment says, whatever their arguments promise.
	return !effect.IsIntrinsic(i, "experimental.constrained.rint", "experimental.constrained.nearbyint")
}

// IsRepeatable reports whether i is a call that a like one may stand for, as far as all but memory goes.
func IsRepeatable(i *ir.Instr) bool {
	if i.Op != ir.OpCall || i.Type() == ir.Token || i.Call.Tail == ir.MustTail || len(i.Call.Bundles) > 0 {
		return false
	}
	if asm, isAsm := i.Callee().(*ir.InlineAsm); isAsm && asm.SideEffect {
		return false
	}
	for n := range i.NumArgs() {
		if effect.ArgIs(i, n, ir.AttrByVal) {
			return false
		}
	}
	// A coroutine may resume on another thread, where a function of the thread alone gives something else.
	return !effect.CallIs(i, ir.AttrConvergent) && !effect.CallIs(i, ir.AttrNoMerge) &&
		!effect.CallIs(i, ir.AttrStrictFP) && !effect.ResultIs(i, ir.AttrNoAlias) &&
		!i.Func().Attrs.Fn.Has(ir.AttrPresplitCoroutine)
}

// Key returns the key of an instruction.
func (t *Table) Key(i *ir.Instr) Key {
	return t.KeyWith(i, func(v ir.Value) ir.Value { return v })
}

// KeyWith returns the key that an instruction would have with its operands translated.
func (t *Table) KeyWith(i *ir.Instr, translate func(ir.Value) ir.Value) Key {
	if i.Op == ir.OpICmp || i.Op == ir.OpFCmp {
		return t.Comparison(i.Pred, translate(i.Operand(0)), translate(i.Operand(1)))
	}
	key := Key{op: i.Op, typ: i.Type(), elem: i.ElemType}
	operands := make([]Number, 0, 4)
	for _, v := range i.Operands() {
		operands = append(operands, t.Of(translate(v)))
	}
	if first := firstCommuting(i); first >= 0 && operands[first] > operands[first+1] {
		operands[first], operands[first+1] = operands[first+1], operands[first]
	}
	for _, index := range i.Indices {
		operands = append(operands, Number(index))
	}
	if i.Call != nil {
		operands = append(operands, Number(i.Call.Conv))
	}
	return key.with(operands)
}

// PhiKey returns the key of a phi, which only one of the same block can share.
func (t *Table) PhiKey(phi *ir.Instr) Key {
	operands := []Number{t.Of(phi.Block())}
	for _, pred := range phi.Block().First().Incoming() {
		operands = append(operands, t.Of(phi.IncomingFrom(pred)))
	}
	return Key{op: ir.OpPhi, typ: phi.Type()}.with(operands)
}

// Comparison returns the key of an icmp or an fcmp.
func (t *Table) Comparison(pred ir.Predicate, x, y ir.Value) Key {
	left, right := t.Of(x), t.Of(y)
	if left > right {
		left, right = right, left
		pred = known.Swapped(pred)
	}
	return Key{op: ir.OpICmp, pred: pred, operands: [3]Number{left, right}}
}

func (k Key) with(operands []Number) Key {
	inline := copy(k.operands[:], operands)
	var rest []byte
	for _, n := range operands[inline:] {
		rest = binary.AppendVarint(rest, int64(n))
	}
	k.rest += string(rest)
	return k
}

// firstCommuting returns the first of two neighbouring operands that may be exchanged, or -1.
func firstCommuting(i *ir.Instr) int {
	switch i.Op {
	case ir.OpAdd, ir.OpMul, ir.OpAnd, ir.OpOr, ir.OpXor, ir.OpFAdd, ir.OpFMul:
		return 0
	}
	if effect.IsIntrinsic(i, "smin", "smax", "umin", "umax", "minnum", "maxnum", "minimum", "maximum", "fma", "fmuladd",
		"sadd", "uadd", "smul", "umul") {
		return 1
	}
	return -1
}

// Offset returns the key of an address that lies some bytes from another.
func (t *Table) Offset(base ir.Value, bytes int64) Key {
	return Key{op: ir.OpGetElementPtr, operands: [3]Number{t.Of(base), Number(bytes), Number(bytes >> 32)}}
}

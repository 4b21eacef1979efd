package loopidiom

import (
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/inferattrs"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// A counting is a loop without effects that goes on while a value is above a constant, as unsigned numbers.
type counting struct {
	finder
	value *ir.Instr
	floor uint64
	// results are the phis by which values leave the loop.
	results []*ir.Instr
}

// replaceCounting computes the results of a loop that only counts, from a call that tells when it would end.
func (fi finder) replaceCounting() bool {
	c := counting{finder: fi}
	if !c.readTest() {
		return false
	}
	c.results = slices.Collect(fi.exit().Phis())
	if !c.onlyCounts() {
		return false
	}
	b := fi.builderAt(c.value.Range.Or(cfgedit.Place(fi.loop.Header)))
	last, reason := c.lastIteration(b)
	if last == nil {
		return false
	}
	for _, phi := range c.results {
		phi.ReplaceWith(c.valueIn(b, phi.Operand(0), last))
	}
	fi.leaveAtOnce()
	fi.Madef(cfgedit.Place(fi.loop.Header), "the loop at %s is done at once: it only counts %s", fi.loop.Header, reason)
	return true
}

// readTest finds the value and the floor in the loop's condition, and reports whether it has that form.
func (c *counting) readTest() bool {
	cmp, pred := c.condition()
	if cmp == nil || c.loop.IsInvariant(cmp.Operand(0)) {
		return false
	}
	bound, isConstant := cmp.Operand(1).(ir.ConstInt)
	if !isConstant || !known.IsTracked(bound.Type()) {
		return false
	}
	stays, isPossible := known.Satisfying(pred, bound.Uint64(), bound.Type().Bits())
	c.value = cmp.Operand(0).(*ir.Instr)
	c.floor = stays.First - 1
	return isPossible && stays.First > 0 && stays.Span == stays.Mask-stays.First
}

// onlyCounts reports whether every result of the loop follows from the number of its last iteration.
func (c *counting) onlyCounts() bool {
	for _, phi := range c.results {
		_, isWalk := c.induction.Walk(phi.Operand(0))
		if !isWalk && c.induction.Recurrence(phi.Operand(0)) == nil {
			return false
		}
	}
	return len(c.results) > 0
}

// valueIn computes a result of the loop in an iteration.
func (c *counting) valueIn(b *ir.Builder, v, iteration ir.Value) ir.Value {
	if walk, isWalk := c.induction.Walk(v); isWalk {
		return c.addressIn(b, v, walk.Step, b.IntCast(iteration, ir.I64, false))
	}
	return c.induction.ValueAt(v, induction.FormulaOf(iteration)).Build(b)
}

// lastIteration computes the number of that, and says what the loop counts. It makes nothing if it returns nil.
func (c *counting) lastIteration(b *ir.Builder) (last ir.Value, what string) {
	if c.value.Op == ir.OpLoad {
		return c.stringLength(b), "the bytes of a string, as strlen does"
	}
	// The loop may test a variable before or after its change, which is then one iteration ahead.
	variable, change := c.variableOfTest()
	if variable == nil || c.floor&(c.floor+1) != 0 {
		return nil, ""
	}
	t := variable.Type()
	ahead := 0
	if c.value == change {
		ahead = 1
	}
	start := variable.IncomingFrom(c.loop.Preheader())
	call := func(name string, args ...ir.Value) ir.Value {
		return b.Call(intrinsic.Declare(c.Module, "llvm."+name, t), args...)
	}
	width := ir.Int(t, int64(t.Bits()))
	// changes is how many it takes to bring the variable to 0.
	var changes ir.Value
	switch {
	case isShiftByOne(change, ir.OpLShr, variable):
		changes = b.Binary(ir.OpSub, width, call("ctlz", start, ir.Bool(false)))
		ahead += bits.Len64(c.floor)
		what = "the bits up to the highest that is set, as llvm.ctlz tells"
	case isShiftByOne(change, ir.OpShl, variable) && c.floor == 0 && !change.Flags.Has(ir.NoSignedWrap):
		changes = b.Binary(ir.OpSub, width, call("cttz", start, ir.Bool(false)))
		what = "the bits down to the lowest that is set, as llvm.cttz tells"
	case clearsLowestBit(change, variable) && c.floor == 0:
		changes = call("ctpop", start)
		what = "the bits that are set, as llvm.ctpop does"
	default:
		return nil, ""
	}
	return call("usub.sat", changes, ir.Int(t, int64(ahead))), what
}

// variableOfTest returns the phi of which the tested value is the present or the next value, and that next value.
func (c *counting) variableOfTest() (variable, change *ir.Instr) {
	for phi := range c.loop.Header.Phis() {
		next, _ := phi.IncomingFrom(c.loop.Header).(*ir.Instr)
		if next != nil && (phi == c.value || next == c.value) && phi.Type().Bits() >= 8 {
			return phi, next
		}
	}
	return nil, nil
}

func isShiftByOne(i *ir.Instr, op ir.Opcode, x ir.Value) bool {
	return i.Op == op && i.Operand(0) == x && i.Operand(1) == ir.Int(x.Type(), 1)
}

// clearsLowestBit reports whether i is x & (x - 1).
func clearsLowestBit(i *ir.Instr, x ir.Value) bool {
	isOneLess := func(v ir.Value) bool {
		sum := ir.MadeBy(v, ir.OpAdd)
		return sum != nil && sum.Operand(0) == x && sum.Operand(1) == ir.Int(x.Type(), -1)
	}
	return i.Op == ir.OpAnd &&
		(i.Operand(0) == x && isOneLess(i.Operand(1)) || i.Operand(1) == x && isOneLess(i.Operand(0)))
}

// stringLength calls strlen, if the loop reads one byte after another until it finds a 0.
func (c *counting) stringLength(b *ir.Builder) ir.Value {
	bytes, isSweep := c.sweepOf(c.value)
	if !isSweep || bytes.Step != 1 || c.floor != 0 || bytes.address.Type() != ir.Ptr {
		return nil
	}
	if bytes.isChecked() {
		c.Missedf(c.value.Range.Or(cfgedit.Place(c.loop.Header)), nil,
			"the loop at %s does not become a strlen: that would not check the index against its row", c.loop.Header)
		return nil
	}
	strlen := inferattrs.Declare(c.value.Func(), "strlen", ir.FuncType(ir.I64, ir.Ptr))
	if strlen == nil {
		return nil
	}
	length := b.Call(strlen, c.induction.BuildFirst(b, bytes.address)).Named("strlen")
	length.Verbatim = c.value.Verbatim
	cfgedit.Inherit(length, c.value, "dbg")
	return length
}

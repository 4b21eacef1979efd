package emit

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

// An access is an atomic construct whose operands have been evaluated.
type access struct {
	*emitter
	*openmp.Atomic
	// x is the location or, if that is a bit-field, the integer that holds it.
	x                 omp.Atomic
	field             *types.Field
	operand, expected ir.Value
}

// atomic makes the access, and then stores what it captures. Those stores are not atomic.
func (e *emitter) atomic(leaf *openmp.Leaf, _ func()) {
	a := e.prepare(e.Atomic)
	e.b.Range = a.X.Range()
	old, isEqual := a.perform(orderings[leaf.Clauses.Keyword(openmp.ClauseFail)])
	if a.R != nil {
		e.assign(a.R, e.b.IntCast(isEqual, ir.I32, false), types.Int)
	}
	switch {
	case a.V == nil:
	case a.Captures == openmp.OldValue:
		e.assign(a.V, old, a.X.Type())
	case a.Captures == openmp.NewValue:
		e.assign(a.V, a.truncate(a.next(old)), a.X.Type())
	default: // V gets the old value only if the comparison failed.
		failed, end := e.b.Func().NewBlock("omp.unequal"), ir.NewBlock("omp.unequal.end")
		e.b.CondBr(isEqual, end, failed)
		e.b.Point = ir.AtEnd(failed)
		e.assign(a.V, old, a.X.Type())
		e.b.Br(end)
		e.b.Func().AppendBlock(end)
		e.b.Point = ir.AtEnd(end)
	}
}

// prepare evaluates the operands of an atomic construct, and then its location.
func (e *emitter) prepare(form *openmp.Atomic) *access {
	a := &access{emitter: e, Atomic: form, field: ast.BitField(form.X)}
	a.expected = e.once(form.Expected, e.c.Value)
	a.operand = e.once(form.Operand, e.c.Value)
	a.x = omp.Atomic{Ordering: orderings[form.Order], Volatile: form.X.Type().Has(types.Volatile)}
	if a.field == nil {
		a.x.Address = e.c.Address(form.X)
		a.x.Type = e.c.Type(form.X.Type())
	} else {
		record := e.c.Address(form.X.(*ast.Member).X)
		a.x.Address = e.b.GEP(ir.I8, record, ir.Int(ir.I64, a.field.Offset))
		a.x.Type = ir.IntType(int(8 * a.field.Storage))
	}
	return a
}

// perform makes the access. It returns the old value, unless that is not
// needed, and for a comparison whether it was the expected one.
func (a *access) perform(onFailure ir.Ordering) (old, isEqual ir.Value) {
	update, hasInstruction := a.instruction()
	switch {
	case a.Op == 0:
		return a.extract(a.b.AtomicRead(a.x)), nil
	case a.field != nil:
		// Its neighbours must stay as they are, which takes the loop below.
	case a.Op == token.Assign && a.V == nil:
		a.b.AtomicWrite(a.x, a.operand)
		return nil, nil
	case a.Op == token.Equal:
		return a.b.AtomicCompare(a.x, a.expected, a.operand, onFailure)
	case hasInstruction:
		return a.b.AtomicUpdate(a.x, update, a.c.Convert(a.operand, a.Operand.Type(), a.X.Type())), nil
	}
	a.b.AtomicApply(a.x, func(whole ir.Value) ir.Value {
		old = a.extract(whole)
		return a.insert(whole, a.next(old))
	})
	if a.Op == token.Equal {
		isEqual = a.holds(token.Equal, old, a.expected)
	}
	return old, isEqual
}

// instructions has the atomicrmw for an operator on each kind of number, where there is one.
// The bitwise operators take no floats.
var instructions = map[token.Kind]struct{ signed, unsigned, float ir.RMWOp }{
	token.Plus:    {signed: ir.RMWAdd, unsigned: ir.RMWAdd, float: ir.RMWFAdd},
	token.Minus:   {signed: ir.RMWSub, unsigned: ir.RMWSub, float: ir.RMWFSub},
	token.Less:    {signed: ir.RMWMin, unsigned: ir.RMWUMin, float: ir.RMWFMin},
	token.Greater: {signed: ir.RMWMax, unsigned: ir.RMWUMax, float: ir.RMWFMax},
	token.Amp:     {signed: ir.RMWAnd, unsigned: ir.RMWAnd},
	token.Pipe:    {signed: ir.RMWOr, unsigned: ir.RMWOr},
	token.Caret:   {signed: ir.RMWXor, unsigned: ir.RMWXor},
}

// instruction returns the atomicrmw that does just what C's conversions and arithmetic would.
func (a *access) instruction() (op ir.RMWOp, exists bool) {
	if a.Op == token.Assign {
		return ir.RMWXchg, true
	}
	t := a.X.Type()
	row, hasRow := instructions[a.Op]
	if !hasRow || t.IsBool() || a.Op == token.Minus && a.IsReversed {
		return op, false
	}
	switch computed := a.Result; {
	case t.IsInteger() && computed.IsInteger() && t.IsSigned():
		return row.signed, true
	case t.IsInteger() && computed.IsInteger():
		return row.unsigned, true
	case t.IsFloat() && computed.Kind == t.Kind:
		return row.float, true
	}
	return op, false
}

// next computes the value that replaces an old one.
func (a *access) next(old ir.Value) ir.Value {
	switch a.Op {
	case token.Assign:
		return a.operand
	case token.Equal:
		return a.b.Select(a.holds(token.Equal, old, a.expected), a.operand, old)
	case token.Less, token.Greater:
		return a.b.Select(a.holds(a.Op, a.operand, old), a.operand, old)
	}
	x := a.c.Convert(old, a.X.Type(), a.Via)
	var result ir.Value
	if a.IsReversed {
		result = a.c.Operate(a.Op, a.operand, a.Operand.Type(), x, a.Via)
	} else {
		result = a.c.Operate(a.Op, x, a.Via, a.operand, a.Operand.Type())
	}
	return a.c.Convert(result, a.Result, a.X.Type())
}

// holds returns, as an i1, a comparison of two values of the location's type.
func (a *access) holds(comparison token.Kind, x, y ir.Value) ir.Value {
	truth := a.c.Operate(comparison, x, a.X.Type(), y, a.X.Type())
	if truth.Type() == ir.I1 {
		return truth
	}
	return a.b.Cmp(ir.IntNE, truth, ir.Zero(truth.Type()))
}

// extract returns the value of the location from that of all of x.
func (a *access) extract(whole ir.Value) ir.Value {
	if a.field == nil {
		return whole
	}
	bits := a.b.Binary(ir.OpLShr, whole, ir.Int(a.x.Type, a.field.Shift))
	return a.truncate(a.b.IntCast(bits, a.c.Type(a.X.Type()), false))
}

// truncate returns what the location would hold of a value.
func (a *access) truncate(v ir.Value) ir.Value {
	if a.field == nil {
		return v
	}
	bits := a.b.IntCast(v, ir.IntType(int(a.field.Width)), false)
	return a.b.IntCast(bits, v.Type(), a.X.Type().IsSigned())
}

// insert returns all of x with a new value in the location.
func (a *access) insert(whole, v ir.Value) ir.Value {
	if a.field == nil {
		return v
	}
	width := ir.IntType(int(a.field.Width))
	place := func(v ir.Value) ir.Value {
		bits := a.b.IntCast(a.b.IntCast(v, width, false), a.x.Type, false)
		return a.b.Binary(ir.OpShl, bits, ir.Int(a.x.Type, a.field.Shift))
	}
	others := a.b.Binary(ir.OpXor, place(ir.Int(width, -1)), ir.Int(a.x.Type, -1))
	kept := a.b.Binary(ir.OpAnd, whole, others)
	return a.b.Binary(ir.OpOr, kept, place(v))
}

// assign stores a value of some type in an lvalue, as C's = would.
func (e *emitter) assign(target ast.Expr, v ir.Value, t *types.Type) {
	info := ast.Info{T: target.Type().Unqualified(), At: target.Range()}
	value := &ast.Literal{Info: info} // A stand-in, so that package lower sees an ordinary assignment.
	restore := e.c.Substitute(value, e.c.Convert(v, t, info.T))
	defer restore()
	e.discard(&ast.Assign{Info: info, Op: token.Assign, X: target, Y: value})
}

package sema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// atomic checks the call of an atomic builtin. It starts from the node of its form, and fills in a part for each
// argument.
func (b *builtinCall) atomic(form atomicForm) ast.Expr {
	// The user wrote atomic_load, of which ours is the expansion.
	b.name.Text = strings.TrimPrefix(b.name.Text, "__c11_")
	if !b.takeOperands(len(form.params)) {
		return Bad(b.at)
	}
	e := form.node
	object := types.Void
	if isFence := e.Op == ast.ThreadFence || e.Op == ast.SignalFence; !isFence {
		e.Pointer = b.atomicPointer(form)
		if anyBad(e.Pointer) {
			return Bad(b.at)
		}
		object = e.Pointer.Type().Elem.Unqualified()
	}
	// The arguments replace these defaults. Without an operand, an exchange sets a flag and a store clears it.
	e.Order = b.Integer(types.Int, form.order, b.at)
	switch e.Op {
	case ast.AtomicUpdate:
		e.Operand = b.cast(b.Integer(types.Int, 1, b.at), object)
	case ast.AtomicStore:
		e.Operand = b.cast(b.Integer(types.Int, 0, b.at), object)
	}
	var result ast.Expr
	for i, letter := range form.params {
		b.args[i] = b.atomicArgument(&e, form, letter, b.args[i], object)
		if letter == 'r' {
			result = b.args[i]
		}
	}
	if anyBad(b.args...) {
		return Bad(b.at)
	}
	b.checkOrders(&e)
	t := object
	if e.Op == ast.AtomicStore {
		t = types.Void
	} else if e.Op == ast.AtomicCompareExchange && !e.GivesOld {
		t = types.Bool
	}
	e.Info = b.info(t, b.at, unknown, b.args...)
	if result != nil { // It becomes (void)(*r = operation).
		return b.Cast(types.Void, b.Assign(token.Assign, result, &e, b.at), b.at)
	}
	return &e
}

// atomicArgument converts an argument for an object of type t, and gives it its part in e.
func (b *builtinCall) atomicArgument(
	e *ast.Atomic, form atomicForm, letter rune, arg ast.Expr, t *types.Type,
) ast.Expr {
	switch letter {
	case 'v':
		e.Operand = b.atomicOperand(form, arg, t)
		return e.Operand
	case 'V':
		source := types.PointerTo(t.Qualified(types.Const | types.Volatile))
		e.Operand = b.deref(b.convert(arg, source, passing), arg.Range())
		return e.Operand
	case 'r':
		return b.deref(b.convert(arg, types.PointerTo(t), passing), arg.Range())
	case 'e':
		e.Expected = b.convert(arg, types.PointerTo(t), passing)
		return e.Expected
	case 'x':
		e.Expected = b.convert(arg, t, passing)
		return e.Expected
	case 'w':
		e.Weak = arg.Const().IsTrue()
	case 'o':
		e.Order = b.convert(arg, types.Int, passing)
		return e.Order
	case 'f':
		e.FailureOrder = b.convert(arg, types.Int, passing)
		return e.FailureOrder
	}
	return arg
}

// atomicOperand converts the operand for an object of type t. What is added to a pointer becomes a count of bytes.
func (b *builtinCall) atomicOperand(form atomicForm, arg ast.Expr, t *types.Type) ast.Expr {
	if !t.IsPointer() || !form.doesArithmetic() {
		return b.convert(arg, t, passing)
	}
	count := b.convert(arg, types.PtrDiff, passing)
	if !form.isC11 {
		return count
	}
	size := b.Measure(token.Sizeof, t.Elem, nil, b.at)
	return b.cast(b.Binary(token.Star, count, size, b.at), types.PtrDiff)
}

// atomicPointer checks the first argument, which points to the object.
func (b *builtinCall) atomicPointer(form atomicForm) ast.Expr {
	pointer := b.args[0]
	t := pointer.Type()
	if !t.IsPointer() {
		advice := remedy(pointer, types.PointerTo(t))
		return b.fail(pointer.Range(), "'%s' needs a pointer, not %s%s", b.name.Text, t.Quoted(), advice)
	}
	if form.params[0] == 'b' {
		return b.cast(pointer, types.PointerTo(types.Bool))
	}
	var need string
	switch object := t.Elem; {
	case form.isC11 && !object.Has(types.Atomic):
		need = "an '_Atomic' object"
	case object.Has(types.Const) && form.node.Op != ast.AtomicLoad:
		need = "an object that is not const"
	case !object.IsComplete() || object.IsArray() || !object.FitsAtomic():
		need = "an object of 1, 2, 4, 8 or 16 bytes"
	case form.doesArithmetic() && !form.computesWith(object):
		need = "an integer"
	default:
		return pointer
	}
	return b.fail(pointer.Range(), "'%s' needs a pointer to %s, not %s", b.name.Text, need, t.Quoted())
}

// orderNames are in the order of the values of memory_order.
var orderNames = []string{"relaxed", "consume", "acquire", "release", "acq_rel", "seq_cst"}

// checkOrders refuses the constant orders that a load or a store cannot have. Clang only warns, and then leaves
// the operation out. A bad order for a failed comparison is a warning in both, and counts as relaxed.
func (b *builtinCall) checkOrders(e *ast.Atomic) {
	var problem string
	switch e.Op {
	case ast.AtomicLoad:
		problem = b.orderProblem(e.Order, "an atomic load", ast.Release, ast.AcqRel)
	case ast.AtomicStore:
		problem = b.orderProblem(e.Order, "an atomic store", ast.Consume, ast.Acquire, ast.AcqRel)
	default:
		problem = b.orderProblem(e.Order, "")
	}
	if problem != "" {
		b.Errorf(e.Order.Range(), "%s", problem)
	}
	if problem := b.orderProblem(e.FailureOrder, "a failed comparison", ast.Release, ast.AcqRel); problem != "" {
		b.Warnf(e.FailureOrder.Range(), "%s, so 'memory_order_relaxed' is used", problem)
	}
}

// orderProblem says what is wrong with the order of some operation, or returns "". The order may be nil.
func (b *builtinCall) orderProblem(order ast.Expr, operation string, forbidden ...int64) string {
	if order == nil || !order.Const().IsInteger() {
		return ""
	}
	switch n := order.Const().Int64(); {
	case n == ast.Unsynchronized && order.Range() == b.at:
		// The order is our own, for atomic_init.
	case n < 0 || n > ast.SeqCst:
		return fmt.Sprintf("%d is not a memory order", n)
	case slices.Contains(forbidden, n):
		return fmt.Sprintf("%s cannot have the order 'memory_order_%s'", operation, orderNames[n])
	}
	return ""
}

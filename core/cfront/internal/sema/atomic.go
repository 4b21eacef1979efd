package sema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// An atomicForm describes one atomic builtin.
type atomicForm struct {
	// node has the operation and its flags.
	node ast.Atomic
	// params has a letter for each argument:
	//	p  the pointer to the object    v  the operand     V  a pointer to the operand
	//	e  a pointer to the expected    x  the expected    r  a pointer for the result
	//	o  the order                    f  that on failure w  whether it is weak
	//	b  any pointer, to a byte that is used as a flag
	params string
	// order is the one that applies if there is no argument for it.
	order int64
	// isC11 says that the object is _Atomic, and that arithmetic on a pointer counts elements.
	isC11 bool
}

var (
	atomicLoad     = ast.Atomic{Op: ast.AtomicLoad}
	atomicStore    = ast.Atomic{Op: ast.AtomicStore}
	atomicExchange = ast.Atomic{Op: ast.AtomicUpdate, Update: ir.RMWXchg}
	atomicCompare  = ast.Atomic{Op: ast.AtomicCompareExchange}
	threadFence    = ast.Atomic{Op: ast.ThreadFence}
	signalFence    = ast.Atomic{Op: ast.SignalFence}
)

// namedAtomicForm returns the forms other than arithmetic.
func namedAtomicForm(name string) (form atomicForm, ok bool) {
	form.order = ast.SeqCst
	switch name {
	case "__c11_atomic_load", "__atomic_load_n":
		form.node, form.params = atomicLoad, "po"
	case "__atomic_load":
		form.node, form.params = atomicLoad, "pro"
	case "__c11_atomic_store", "__atomic_store_n":
		form.node, form.params = atomicStore, "pvo"
	case "__atomic_store":
		form.node, form.params = atomicStore, "pVo"
	case "__c11_atomic_init":
		form.node, form.params, form.order = atomicStore, "pv", ast.Unsynchronized
	case "__c11_atomic_exchange", "__atomic_exchange_n":
		form.node, form.params = atomicExchange, "pvo"
	case "__atomic_exchange":
		form.node, form.params = atomicExchange, "pVro"
	case "__c11_atomic_compare_exchange_strong", "__c11_atomic_compare_exchange_weak":
		form.node, form.params = atomicCompare, "pevof"
		form.node.Weak = strings.HasSuffix(name, "weak")
	case "__atomic_compare_exchange_n":
		form.node, form.params = atomicCompare, "pevwof"
	case "__atomic_compare_exchange":
		form.node, form.params = atomicCompare, "peVwof"
	case "__sync_bool_compare_and_swap", "__sync_val_compare_and_swap":
		form.node, form.params = atomicCompare, "pxv"
		form.node.ExpectsValue, form.node.GivesOld = true, strings.Contains(name, "_val_")
	case "__sync_lock_test_and_set", "__sync_swap":
		form.node, form.params = atomicExchange, "pv"
	case "__sync_lock_release":
		form.node, form.params, form.order = atomicStore, "p", ast.Release
	case "__atomic_test_and_set":
		form.node, form.params = atomicExchange, "bo"
	case "__atomic_clear":
		form.node, form.params = atomicStore, "bo"
	case "__c11_atomic_thread_fence", "__atomic_thread_fence":
		form.node, form.params = threadFence, "o"
	case "__c11_atomic_signal_fence", "__atomic_signal_fence":
		form.node, form.params = signalFence, "o"
	case "__sync_synchronize":
		form.node = threadFence
	default:
		return form, false
	}
	return form, true
}

var atomicUpdates = map[string]ir.RMWOp{
	"add": ir.RMWAdd, "sub": ir.RMWSub, "and": ir.RMWAnd, "or": ir.RMWOr, "xor": ir.RMWXor, "nand": ir.RMWNand,
	"min": ir.RMWMin, "max": ir.RMWMax,
}

// updateSpellings say what stands before and after the name of an operation.
var updateSpellings = []struct{ prefix, suffix, params string }{
	{"__c11_atomic_fetch_", "", "pvo"}, {"__atomic_fetch_", "", "pvo"}, {"__atomic_", "_fetch", "pvo"},
	{"__sync_fetch_and_", "", "pv"}, {"__sync_", "_and_fetch", "pv"},
}

func atomicFormOf(name string) (form atomicForm, ok bool) {
	form, ok = namedAtomicForm(name)
	form.isC11 = strings.HasPrefix(name, "__c11_")
	for _, spelling := range updateSpellings {
		rest, hasPrefix := strings.CutPrefix(name, spelling.prefix)
		rest, hasSuffix := strings.CutSuffix(rest, spelling.suffix)
		if update, isUpdate := atomicUpdates[rest]; hasPrefix && hasSuffix && isUpdate {
			form.node = ast.Atomic{Op: ast.AtomicUpdate, Update: update, GivesNew: spelling.suffix != ""}
			form.params, ok = spelling.params, true
		}
	}
	return form, ok
}

func (b *builtinCall) atomic(form atomicForm) ast.Expr {
	// The user wrote atomic_load, of which ours is the expansion.
	b.name.Text = strings.TrimPrefix(b.name.Text, "__c11_")
	if !b.takes(len(form.params)) {
		return Bad(b.at)
	}
	e, t := form.node, types.Void
	if e.Op < ast.ThreadFence {
		if e.Pointer = b.atomicPointer(form); anyBad(e.Pointer) {
			return Bad(b.at)
		}
		t = e.Pointer.Type().Elem.Unqualified()
	}
	e.Order = b.Integer(types.Int, form.order, b.at)
	if e.Op == ast.AtomicStore || e.Op == ast.AtomicUpdate {
		// Without an operand, an exchange sets a flag and a store clears it.
		e.Operand = b.cast(b.Literal(constant.Truth(e.Op == ast.AtomicUpdate), types.Int, b.at), t)
	}
	var result ast.Expr
	for i, letter := range form.params {
		if b.args[i] = b.atomicArgument(&e, form, letter, b.args[i], t); letter == 'r' {
			result = b.args[i]
		}
	}
	if anyBad(b.args...) {
		return Bad(b.at)
	}
	b.checkOrders(&e)
	if e.Op == ast.AtomicStore {
		t = types.Void
	} else if e.Op == ast.AtomicCompareExchange && !e.GivesOld {
		t = types.Bool
	}
	if e.Info = b.info(t, b.at, unknown, b.args...); result != nil {
		return b.Cast(types.Void, b.Assign(token.Assign, result, &e, b.at), b.at)
	}
	return &e
}

// atomicArgument converts an argument for an object of type t, and gives it its part in e.
func (b *builtinCall) atomicArgument(e *ast.Atomic, form atomicForm, letter rune, arg ast.Expr, t *types.Type) ast.Expr {
	switch letter {
	case 'v':
		e.Operand = b.atomicOperand(e, form, arg, t)
		return e.Operand
	case 'V':
		e.Operand = b.deref(b.convert(arg, types.PointerTo(t.Qualified(types.Const|types.Volatile)), passing), arg.Range())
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

func (b *builtinCall) atomicOperand(e *ast.Atomic, form atomicForm, arg ast.Expr, t *types.Type) ast.Expr {
	if !t.IsPointer() || e.Op != ast.AtomicUpdate || e.Update == ir.RMWXchg {
		return b.convert(arg, t, passing)
	}
	count := b.convert(arg, types.PtrDiff, passing)
	if !form.isC11 {
		return count
	}
	return b.cast(b.Binary(token.Star, count, b.Measure(token.Sizeof, t.Elem, nil, b.at), b.at), types.PtrDiff)
}

func (b *builtinCall) atomicPointer(form atomicForm) ast.Expr {
	pointer, e := b.args[0], form.node
	t := pointer.Type()
	if !t.IsPointer() {
		return b.fail(pointer.Range(), "'%s' needs a pointer, not %s%s", b.name.Text, t.Quoted(), remedy(pointer, types.PointerTo(t)))
	}
	if form.params[0] == 'b' {
		return b.cast(pointer, types.PointerTo(types.Bool))
	}
	isArithmetic := e.Op == ast.AtomicUpdate && e.Update != ir.RMWXchg
	isSum := e.Update == ir.RMWAdd || e.Update == ir.RMWSub
	var need string
	switch object := t.Elem; {
	case form.isC11 && !object.Has(types.Atomic):
		need = "an '_Atomic' object"
	case object.Has(types.Const) && e.Op != ast.AtomicLoad:
		need = "an object that is not const"
	case !object.IsComplete() || object.IsArray() || !object.FitsAtomic():
		need = "an object of 1, 2, 4, 8 or 16 bytes"
	case isArithmetic && !object.IsInteger() && (!isSum || !object.IsPointer() && (!object.IsFloat() || object.Size() > 8)):
		need = "an integer"
	default:
		return pointer
	}
	return b.fail(pointer.Range(), "'%s' needs a pointer to %s, not %s", b.name.Text, need, t.Quoted())
}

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

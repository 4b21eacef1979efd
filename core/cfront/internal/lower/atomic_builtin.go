package lower

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/ir"
)

// orderings has the IR's ordering for each memory_order.
var orderings = [...]ir.Ordering{
	ast.Relaxed:        ir.Monotonic,
	ast.Consume:        ir.Acquire,
	ast.Acquire:        ir.Acquire,
	ast.Release:        ir.Release,
	ast.AcqRel:         ir.AcqRel,
	ast.SeqCst:         ir.SeqCst,
	ast.Unsynchronized: ir.NotAtomic,
}

// An orderRule says which orderings a kind of access may have.
type orderRule struct {
	allowed []ir.Ordering
	// otherwise is for every other value of the order.
	otherwise ir.Ordering
}

var (
	readOrderings  = orderRule{allowed: []ir.Ordering{ir.Monotonic, ir.Acquire}, otherwise: ir.SeqCst}
	writeOrderings = orderRule{allowed: []ir.Ordering{ir.Monotonic, ir.Release}, otherwise: ir.SeqCst}
	allOrderings   = orderRule{
		allowed:   []ir.Ordering{ir.Monotonic, ir.Acquire, ir.Release, ir.AcqRel},
		otherwise: ir.SeqCst,
	}
	// As in clang, a failed comparison is relaxed if its order is one that it cannot have.
	failureOrderings = orderRule{allowed: []ir.Ordering{ir.Acquire, ir.SeqCst}, otherwise: ir.Monotonic}
)

// of returns the ordering for the value of an order.
func (r orderRule) of(order uint64) ir.Ordering {
	if order == ast.Unsynchronized && r.otherwise == ir.SeqCst {
		// This is atomic_init, whose order sema has supplied.
		return ir.NotAtomic
	}
	if order < uint64(len(orderings)) && slices.Contains(r.allowed, orderings[order]) {
		return orderings[order]
	}
	return r.otherwise
}

// inOrder makes an access in a memory order. If only the running program knows
// that, it makes one for each, so that the weak ones stay weak.
func (l *Lowerer) inOrder(order ir.Value, rule orderRule, emit func(ir.Ordering) ir.Value) ir.Value {
	if known, isKnown := order.(ir.ConstInt); isKnown {
		return emit(rule.of(known.Uint64()))
	}
	otherwise := l.newBlock(rule.otherwise.String())
	end := l.newJoin("atomic.done")
	choice := l.Switch(order, otherwise)
	for _, ordering := range rule.allowed {
		l.start(l.newBlock(ordering.String()))
		for n := range orderings {
			if orderings[n] == ordering {
				choice.AddOperands(i32(int64(n)), l.Block)
			}
		}
		l.arrive(end, emit(ordering))
	}
	l.start(otherwise)
	l.arrive(end, emit(rule.otherwise))
	return l.startJoin(end, "")
}

// atomic lowers a builtin of the families __c11_atomic, __atomic and __sync, which sema has given one form.
func (l *Lowerer) atomic(e *ast.Atomic) ir.Value {
	if e.Pointer == nil {
		return l.inOrder(l.Value(e.Order), allOrderings, func(ordering ir.Ordering) ir.Value {
			l.fence(e.Op, ordering)
			return nil
		})
	}
	p := natural(l.Value(e.Pointer), e.Pointer.Type().Elem, "")
	if address, isAddress := ast.WithoutImplicitCasts(e.Pointer).(*ast.AddressOf); isAddress {
		p.name = nameOf(address.X)
	}
	switch e.Op {
	case ast.AtomicLoad:
		word := l.inOrder(l.Value(e.Order), readOrderings, func(o ir.Ordering) ir.Value { return l.loadWord(p, o) })
		return l.fromWord(word, p.t)
	case ast.AtomicStore:
		v := l.Value(e.Operand)
		return l.inOrder(l.Value(e.Order), writeOrderings, func(o ir.Ordering) ir.Value {
			l.atomicStore(p, v, o)
			return nil
		})
	case ast.AtomicUpdate:
		op := forType(e.Update, p.t)
		operand := l.toWord(l.Value(e.Operand), p.t)
		old := l.inOrder(l.Value(e.Order), allOrderings, func(o ir.Ordering) ir.Value {
			return l.atomicUpdate(p, op, operand, o)
		})
		if e.GivesNew {
			return l.redo(op, old, operand)
		}
		return l.fromWord(old, p.t)
	}
	return l.compareBuiltin(e, p)
}

// fence makes a fence, unless it is relaxed and so orders nothing.
func (l *Lowerer) fence(op ast.AtomicOp, ordering ir.Ordering) {
	if ordering == ir.Monotonic {
		return
	}
	fence := l.Fence(ordering)
	if op == ast.SignalFence {
		fence.SyncScope = "singlethread"
	}
}

// compareBuiltin lowers a compare-and-exchange. The __sync forms are given the expected value.
// The others are given its address, where a failure leaves the value that was found.
func (l *Lowerer) compareBuiltin(e *ast.Atomic, p place) ir.Value {
	given := l.Value(e.Expected)
	desired := l.toWord(l.Value(e.Operand), p.t)
	success := l.Value(e.Order)
	var failure ir.Value = i32(ast.SeqCst)
	if e.FailureOrder != nil {
		failure = l.Value(e.FailureOrder)
	}
	var flags ir.Flags
	if e.Weak {
		flags = ir.Weak
	}
	home := natural(given, p.t.Unqualified(), "expected")
	var expected ir.Value
	if e.ExpectsValue {
		expected = l.toWord(given, p.t)
	} else {
		expected = l.loadAs(desired.Type(), home)
	}
	outcome := l.inOrder(success, allOrderings, func(onSuccess ir.Ordering) ir.Value {
		return l.inOrder(failure, failureOrderings, func(onFailure ir.Ordering) ir.Value {
			return l.pair(l.compareExchange(p, expected, desired, onSuccess, onFailure, flags))
		})
	})
	found, isEqual := l.parts(outcome)
	if e.GivesOld {
		return l.fromWord(found, p.t)
	}
	if !e.ExpectsValue {
		failed, done := l.newBlock("cmpxchg.failed"), l.newBlock("cmpxchg.done")
		l.CondBr(isEqual, done, failed)
		l.start(failed)
		l.storeAs(found, home)
		l.enter(done)
	}
	return l.fromTruth(isEqual, ir.I8)
}

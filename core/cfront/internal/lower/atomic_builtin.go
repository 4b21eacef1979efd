package lower

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/ir"
)

// orderings has the IR's for each memory_order.
var orderings = [...]ir.Ordering{
	ast.Relaxed: ir.Monotonic, ast.Consume: ir.Acquire, ast.Acquire: ir.Acquire, ast.Release: ir.Release,
	ast.AcqRel: ir.AcqRel, ast.SeqCst: ir.SeqCst, ast.Unsynchronized: ir.NotAtomic,
}

// An orderRule says which orderings a kind of access may have.
type orderRule struct {
	allowed []ir.Ordering
	// otherwise is for every other value of the order.
	otherwise ir.Ordering
}

var (
	readOrderings  = orderRule{[]ir.Ordering{ir.Monotonic, ir.Acquire}, ir.SeqCst}
	writeOrderings = orderRule{[]ir.Ordering{ir.Monotonic, ir.Release}, ir.SeqCst}
	allOrderings   = orderRule{[]ir.Ordering{ir.Monotonic, ir.Acquire, ir.Release, ir.AcqRel}, ir.SeqCst}
	// As in clang, a failed comparison is relaxed if its order is one that it cannot have.
	failureOrderings = orderRule{[]ir.Ordering{ir.Acquire, ir.SeqCst}, ir.Monotonic}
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

func (l *Lowerer) atomic(e *ast.Atomic) ir.Value {
	if e.Pointer == nil {
		return l.inOrder(l.Value(e.Order), allOrderings, func(ordering ir.Ordering) ir.Value { return l.fence(e.Op, ordering) })
	}
	p := natural(l.Value(e.Pointer), e.Pointer.Type().Elem, "")
	if address, isAddress := ast.WithoutImplicitCasts(e.Pointer).(*ast.AddressOf); isAddress {
		p.name = nameOf(address.X)
	}
	switch e.Op {
	case ast.AtomicLoad:
		return l.fromWord(l.inOrder(l.Value(e.Order), readOrderings, func(o ir.Ordering) ir.Value { return l.loadWord(p, o) }), p.t)
	case ast.AtomicStore:
		v := l.Value(e.Operand)
		return l.inOrder(l.Value(e.Order), writeOrderings, func(o ir.Ordering) ir.Value {
			l.atomicStore(p, v, o)
			return nil
		})
	case ast.AtomicUpdate:
		op, operand := forType(e.Update, p.t), l.toWord(l.Value(e.Operand), p.t)
		old := l.inOrder(l.Value(e.Order), allOrderings, func(o ir.Ordering) ir.Value { return l.atomicUpdate(p, op, operand, o) })
		if e.GivesNew {
			return l.redo(op, old, operand)
		}
		return l.fromWord(old, p.t)
	}
	return l.compareBuiltin(e, p)
}

func (l *Lowerer) fence(op ast.AtomicOp, ordering ir.Ordering) ir.Value {
	if ordering == ir.Monotonic {
		return nil
	}
	if fence := l.Fence(ordering); op == ast.SignalFence {
		fence.SyncScope = "singlethread"
	}
	return nil
}

func (l *Lowerer) compareBuiltin(e *ast.Atomic, p place) ir.Value {
	given, desired := l.Value(e.Expected), l.toWord(l.Value(e.Operand), p.t)
	success, failure := l.Value(e.Order), ir.Value(i32(ast.SeqCst))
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
	found, isEqual := l.parts(l.inOrder(success, allOrderings, func(onSuccess ir.Ordering) ir.Value {
		return l.inOrder(failure, failureOrderings, func(onFailure ir.Ordering) ir.Value {
			return l.pair(l.compareExchange(p, expected, desired, onSuccess, onFailure, flags))
		})
	}))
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

package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// This file accesses _Atomic objects. An atomic instruction moves one word: an integer, a pointer or
// a float. Any other value travels as an integer of its size, to which it is converted through memory.

// isOneWord reports whether atomic loads, stores and exchanges take a t as it is.
func isOneWord(t *types.Type) bool {
	return t.IsInteger() || t.IsPointer() || t.IsFloat() && t.Kind != types.LongDoubleKind
}

// bitsType returns the integer that is as large as a t.
func bitsType(t *types.Type) *ir.Type { return ir.IntType(int(8 * t.Size())) }

// wordType is the type in which atomic instructions hold a t.
func (l *Lowerer) wordType(t *types.Type) *ir.Type {
	if isOneWord(t) {
		return l.Type(t)
	}
	return bitsType(t)
}

// toWord returns a value in its wordType.
func (l *Lowerer) toWord(v ir.Value, t *types.Type) ir.Value {
	switch {
	case isOneWord(t):
		return v
	case t.IsRecord():
		return l.loadAs(bitsType(t), natural(v, t.Unqualified(), ""))
	}
	home := l.temporary(t)
	l.clear(home) // A comparison sees the padding too.
	l.store(home, v)
	return l.loadAs(bitsType(t), home)
}

// fromWord is the inverse of toWord.
func (l *Lowerer) fromWord(word ir.Value, t *types.Type) ir.Value {
	if isOneWord(t) {
		return word
	}
	home := l.temporary(t)
	l.storeAs(word, home)
	return l.load(home)
}

// atomicAccess is access for an atomic instruction. The processor's are atomic
// at any address, whereas a lesser alignment would ask for a library's lock.
func atomicAccess(i *ir.Instr, p place, ordering ir.Ordering) *ir.Instr {
	p.align = p.t.Size()
	i.Ordering = ordering
	return access(i, p)
}

func (l *Lowerer) loadWord(p place, ordering ir.Ordering) ir.Value {
	return atomicAccess(l.loadAs(l.wordType(p.t), p), p, ordering)
}

func (l *Lowerer) atomicLoad(p place, ordering ir.Ordering) ir.Value {
	return l.fromWord(l.loadWord(p, ordering), p.t)
}

func (l *Lowerer) atomicStore(p place, v ir.Value, ordering ir.Ordering) {
	atomicAccess(l.Store(l.toWord(v, p.t), p.address), p, ordering)
}

// atomicUpdate makes an atomicrmw, and returns the old word. The operand for a pointer counts bytes.
func (l *Lowerer) atomicUpdate(p place, op ir.RMWOp, operand ir.Value, ordering ir.Ordering) ir.Value {
	update := l.AtomicRMW(op, p.address, operand, ordering)
	old := atomicAccess(update, p, ordering).Named(suffixed(p.name, ".old"))
	if p.t.IsPointer() && op != ir.RMWXchg {
		return l.Cast(ir.OpIntToPtr, old, ir.Ptr).Named("conv")
	}
	return old
}

// compareExchange makes a cmpxchg of two words, and returns the one that it found and whether that was expected.
func (l *Lowerer) compareExchange(
	p place, expected, desired ir.Value, success, failure ir.Ordering, flags ir.Flags,
) (found, isEqual ir.Value) {
	t := expected.Type()
	if t.IsFloat() {
		// A cmpxchg takes no floats.
		expected = l.Cast(ir.OpBitCast, expected, bitsType(p.t))
		desired = l.Cast(ir.OpBitCast, desired, bitsType(p.t))
	}
	both := l.CmpXchg(p.address, expected, desired, success, failure).With(flags).Named("cmpxchg")
	atomicAccess(both, p, success)
	found = l.ExtractValue(both, 0).Named("found")
	if t.IsFloat() {
		found = l.Cast(ir.OpBitCast, found, t)
	}
	return found, l.ExtractValue(both, 1).Named("success")
}

// updateOperators has the atomicrmw for each compound assignment that has one, on signed integers.
var updateOperators = map[token.Kind]ir.RMWOp{
	token.Plus:  ir.RMWAdd,
	token.Minus: ir.RMWSub,
	token.Amp:   ir.RMWAnd,
	token.Pipe:  ir.RMWOr,
	token.Caret: ir.RMWXor,
}

// forType returns the variant of an operation on signed integers that applies to a type.
func forType(op ir.RMWOp, t *types.Type) ir.RMWOp {
	switch {
	case op == ir.RMWAdd && t.IsFloat():
		return ir.RMWFAdd
	case op == ir.RMWSub && t.IsFloat():
		return ir.RMWFSub
	case op == ir.RMWMax && !t.IsSigned():
		return ir.RMWUMax
	case op == ir.RMWMin && !t.IsSigned():
		return ir.RMWUMin
	}
	return op
}

// atomicApply is a compound assignment to an atomic object: an atomicrmw where one exists, and else a loop.
func (l *Lowerer) atomicApply(p place, o operation) (old, updated ir.Value) {
	op, exists := updateOperators[o.op]
	if !exists || !updatesDirectly(p.t, o.via) {
		return l.retryUntilUnchanged(p, o)
	}
	operand := o.operand
	switch t := p.t; {
	case t.IsPointer():
		steps := l.resize(operand, ir.I64, o.t.IsSigned())
		operand = l.times(steps, l.SizeOf(t.Elem))
	case t.IsInteger():
		operand = l.resize(operand, l.Type(t), o.t.IsSigned())
	}
	op = forType(op, p.t)
	old = l.atomicUpdate(p, op, operand, ir.SeqCst)
	return old, l.redo(op, old, operand)
}

// updatesDirectly reports whether arithmetic in type t itself gives what C asks for:
// a conversion to via, the arithmetic there, and a conversion back.
func updatesDirectly(t, via *types.Type) bool {
	switch {
	case !isOneWord(t) || t.IsBool():
		return false
	case via.IsInteger():
		return !t.IsFloat()
	}
	return via.Kind == t.Kind
}

// updateOpcodes has the arithmetic of each atomicrmw but the minimums and maximums.
var updateOpcodes = [...]ir.Opcode{
	ir.RMWAdd:  ir.OpAdd,
	ir.RMWSub:  ir.OpSub,
	ir.RMWAnd:  ir.OpAnd,
	ir.RMWNand: ir.OpAnd,
	ir.RMWOr:   ir.OpOr,
	ir.RMWXor:  ir.OpXor,
	ir.RMWFAdd: ir.OpFAdd,
	ir.RMWFSub: ir.OpFSub,
}

// updateTests has, for each minimum and maximum, the test of the old value under which that stays.
var updateTests = [...]ir.Predicate{
	ir.RMWMax:  ir.IntSGT,
	ir.RMWMin:  ir.IntSLT,
	ir.RMWUMax: ir.IntUGT,
	ir.RMWUMin: ir.IntULT,
}

// redo returns the value that an atomicrmw stored.
func (l *Lowerer) redo(op ir.RMWOp, old, operand ir.Value) ir.Value {
	switch {
	case old.Type().IsPointer() && op == ir.RMWSub:
		return l.GEP(ir.I8, old, l.negate(operand, false)).Named("new")
	case old.Type().IsPointer():
		return l.GEP(ir.I8, old, operand).Named("new")
	case updateOpcodes[op] == 0:
		staysOld := l.optional(l.Cmp(updateTests[op], old, operand))
		return l.Select(staysOld, old, operand).Named("new")
	}
	updated := l.optional(l.Binary(updateOpcodes[op], old, operand).Named("new"))
	if op == ir.RMWNand {
		return l.optional(l.Binary(ir.OpXor, updated, ir.Int(old.Type(), -1)).Named("new"))
	}
	return updated
}

// retryUntilUnchanged applies an operation until no other thread gets between the read and the write:
//
//	              first = load atomic monotonic p
//	atomic.retry: old = phi [first, found]
//	              found, success = cmpxchg p, old, operation(old)
//	              br success, atomic.done, atomic.retry
func (l *Lowerer) retryUntilUnchanged(p place, o operation) (old, updated ir.Value) {
	retry := l.newJoin("atomic.retry")
	done := l.newBlock("atomic.done")
	l.arrive(retry, l.loadWord(p, ir.Monotonic))
	seen := l.startJoin(retry, suffixed(p.name, ".old")).(*ir.Instr)
	old = l.fromWord(seen, p.t)
	updated = l.apply(o, old, p.t)
	found, isEqual := l.compareExchange(p, seen, l.toWord(updated, p.t), ir.SeqCst, ir.SeqCst, 0)
	seen.AddOperands(found, l.Block)
	l.CondBr(isEqual, done, retry.block)
	l.start(done)
	return old, updated
}

package omp

import "github.com/heddle-ir/heddle/core/ir"

// An Atomic is the location of an atomic construct, and how to access it.
//
// Integers, floats and pointers of 1, 2, 4 or 8 bytes use atomic instructions.
// Any other type is guarded by one lock.
type Atomic struct {
	Address ir.Value
	Type    *ir.Type
	// Ordering is relaxed if it is zero. Any stronger one implies a flush.
	Ordering ir.Ordering
	Volatile bool
}

func (x Atomic) isLockFree() bool {
	if !fitsWord(x.Type) {
		return x.Type.IsPointer()
	}
	bits := x.Type.Bits()
	isPowerOfTwo := bits&(bits-1) == 0
	return bits >= 8 && isPowerOfTwo
}

func (x Atomic) ordering() ir.Ordering { return max(x.Ordering, ir.Monotonic) }

// halves has the parts of each ordering that a load and a store can have.
var halves = [...]struct{ load, store ir.Ordering }{
	ir.Monotonic: {load: ir.Monotonic, store: ir.Monotonic},
	ir.Acquire:   {load: ir.Acquire, store: ir.Monotonic},
	ir.Release:   {load: ir.Monotonic, store: ir.Release},
	ir.AcqRel:    {load: ir.Acquire, store: ir.Release},
	ir.SeqCst:    {load: ir.SeqCst, store: ir.SeqCst},
}

// access gives an instruction on x its ordering and volatility.
func (x Atomic) access(i *ir.Instr, ordering ir.Ordering) *ir.Instr {
	i.Ordering = ordering
	if x.Volatile {
		i.Flags |= ir.Volatile
	}
	return i
}

// flushIfImplied makes the flush that OpenMP attaches to an atomic access that is not relaxed.
func (b *Builder) flushIfImplied(ordering ir.Ordering) {
	if ordering > ir.Monotonic {
		b.flush("implied")
	}
}

// locked runs plain accesses to x under the lock for wide atomics.
func (b *Builder) locked(x Atomic, body func()) {
	b.Critical(".atomic", nil, body)
	if x.Ordering > ir.Monotonic {
		b.Flush(x.Ordering)
	}
}

// AtomicRead returns the value of x.
func (b *Builder) AtomicRead(x Atomic) (value ir.Value) {
	if !x.isLockFree() {
		b.locked(x, func() { value = x.access(b.Load(x.Type, x.Address), ir.NotAtomic) })
		return value
	}
	load := x.access(b.Load(x.Type, x.Address), halves[x.ordering()].load)
	b.flushIfImplied(load.Ordering)
	return load
}

// AtomicWrite stores a value in x.
func (b *Builder) AtomicWrite(x Atomic, value ir.Value) {
	if !x.isLockFree() {
		b.locked(x, func() { x.access(b.Store(value, x.Address), ir.NotAtomic) })
		return
	}
	store := x.access(b.Store(value, x.Address), halves[x.ordering()].store)
	b.flushIfImplied(store.Ordering)
}

// AtomicUpdate exchanges, adds, subtracts, ands, ors or xors an operand into x,
// or takes their minimum or maximum. It returns the old value, for a capture.
func (b *Builder) AtomicUpdate(x Atomic, op ir.RMWOp, operand ir.Value) (old ir.Value) {
	if !x.isLockFree() || x.Type.IsPointer() && op != ir.RMWXchg {
		old, _ = b.AtomicApply(x, func(old ir.Value) ir.Value { return b.operate(op, old, operand) })
		return old
	}
	old = x.access(b.AtomicRMW(op, x.Address, operand, x.ordering()), x.ordering()).Named("omp.old")
	b.flushIfImplied(x.Ordering)
	return old
}

// AtomicApply replaces x with any function of its value, and returns both
// values. The function's code runs again if another thread got in between.
func (b *Builder) AtomicApply(x Atomic, update func(old ir.Value) ir.Value) (old, updated ir.Value) {
	defer b.makeRoom()()
	if !x.isLockFree() {
		b.locked(x, func() {
			old = x.access(b.Load(x.Type, x.Address), ir.NotAtomic)
			updated = update(old)
			x.access(b.Store(updated, x.Address), ir.NotAtomic)
		})
		return old, updated
	}
	bits := x.Type // A cmpxchg takes no floats.
	if bits.IsFloat() {
		bits = ir.IntType(bits.Bits())
	}
	first := x.access(b.Load(bits, x.Address), ir.Monotonic)
	retry, done := ir.NewBlock("omp.atomic"), ir.NewBlock("omp.atomic.end")
	entry := b.continueIn(retry)
	expected := b.Phi(bits).Named("omp.old")
	old = b.bitCast(expected, x.Type)
	b.emit(func() { updated = update(old) })
	seen, stored := b.exchange(x, expected, b.bitCast(updated, bits), ir.Monotonic)
	expected.AddOperands(first, entry.Block(), seen, b.Block)
	b.CondBr(stored, done, retry)
	b.start(done)
	b.flushIfImplied(x.Ordering)
	return old, updated
}

// AtomicCompare stores desired in x if x equals expected. It returns the old
// value and whether it was equal. If it was not, the access has the ordering
// onFailure, or if that is zero as much of x's as a load can have.
func (b *Builder) AtomicCompare(x Atomic, expected, desired ir.Value, onFailure ir.Ordering) (old, equal ir.Value) {
	if x.isLockFree() && !x.Type.IsFloat() {
		if onFailure == ir.NotAtomic {
			onFailure = x.ordering()
		}
		old, equal = b.exchange(x, expected, desired, halves[onFailure].load)
		b.flushIfImplied(max(x.Ordering, onFailure))
		return old, equal
	}
	// Floats can be equal with different bits, and unequal with the same.
	test := ir.IntEQ
	if x.Type.IsFloat() {
		test = ir.FloatOEQ
	}
	old, _ = b.AtomicApply(x, func(old ir.Value) ir.Value {
		equal = b.Cmp(test, old, expected)
		return b.Select(equal, desired, old)
	})
	return old, equal
}

// exchange makes a cmpxchg, and returns the value that it saw and whether it stored the desired one.
func (b *Builder) exchange(x Atomic, expected, desired ir.Value, onFailure ir.Ordering) (seen, stored ir.Value) {
	pair := x.access(b.CmpXchg(x.Address, expected, desired, x.ordering(), onFailure), x.ordering())
	return b.ExtractValue(pair, 0).Named("omp.seen"), b.ExtractValue(pair, 1).Named("omp.stored")
}

package ast

import "github.com/heddle-ir/heddle/core/ir"

// A Builtin is an operation that looks like a call, other than an atomic one.
type Builtin struct {
	Info
	// Name is without "__builtin_" and any suffix for a type: "clz" for __builtin_clzll.
	Name string
	Args []Expr
}

// An AtomicOp is what an [Atomic] does.
type AtomicOp uint8

// The atomic operations.
const (
	AtomicLoad AtomicOp = iota
	AtomicStore
	// AtomicUpdate is an exchange, or a read-modify-write.
	AtomicUpdate
	AtomicCompareExchange
	ThreadFence
	SignalFence
)

// An Atomic is one of the __c11_atomic, __atomic and __sync builtins, in one
// form for all. The operands that an operation lacks are nil.
type Atomic struct {
	Info
	Op AtomicOp
	// Update is the operation of an AtomicUpdate. Its Operand counts bytes for a pointer.
	Update           ir.RMWOp
	Pointer, Operand Expr
	// Expected points to the value to compare with, and gets the one that was
	// found. If ExpectsValue, it is that value itself.
	Expected     Expr
	ExpectsValue bool
	Weak         bool
	// GivesNew makes an update give the value that it stored, and GivesOld
	// makes a comparison give the one that it found.
	GivesNew, GivesOld bool
	// Order and FailureOrder are values of memory_order.
	Order, FailureOrder Expr
}

// The values of memory_order.
const (
	Relaxed = iota
	Consume
	Acquire
	Release
	AcqRel
	SeqCst
	// Unsynchronized is the order of atomic_init, which is a plain store.
	Unsynchronized
)

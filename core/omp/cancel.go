package omp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// A CancelKind is a kind of construct that can be cancelled.
type CancelKind int32

// The kinds, as libomp numbers them.
const (
	CancelParallel CancelKind = iota + 1
	CancelLoop
	CancelSections
	CancelTaskGroup
)

// A scope is code being built whose exits need care.
type scope struct {
	// finalize, if not nil, makes the code for one way out.
	finalize func()

	// kind is zero unless the scope is that of a construct that can be cancelled.
	kind      CancelKind
	cancelled *ir.Block // where a thread goes that finds the construct cancelled
	exit      *ir.Block // where it goes if it finds that at a barrier

	// doacross is nil unless the scope is that of a nest whose iterations wait for each other.
	doacross []Loop
}

// onExit opens a scope, which the caller closes by [Builder.closeDownTo].
func (f *frame) onExit(finalize func()) { f.scopes = append(f.scopes, &scope{finalize: finalize}) }

// cancellable returns the depth of the innermost scope that can be cancelled as kind, or -1.
func (f *frame) cancellable(kind CancelKind) int {
	for depth, s := range slices.Backward(f.scopes) {
		if s.kind == kind {
			return depth
		}
	}
	return -1
}

// Finally builds a body, and calls finalize for each way out of it: its end,
// and every point at which a construct around it is left through cancellation.
func (b *Builder) Finally(body, finalize func()) {
	defer b.makeRoom()()
	b.within(&scope{finalize: finalize}, body)
}

// within builds a body in a scope.
func (b *Builder) within(s *scope, body func()) {
	f := b.frame()
	depth := len(f.scopes)
	f.scopes = append(f.scopes, s)
	b.emit(body)
	b.closeDownTo(depth)
}

// closeDownTo falls out of the scopes from the innermost to the one at a depth.
func (b *Builder) closeDownTo(depth int) {
	b.finalizeDownTo(depth)
	f := b.frame()
	f.scopes = f.scopes[:depth]
}

// finalizeDownTo runs the finalisers of the scopes from the innermost to the one at a depth.
func (b *Builder) finalizeDownTo(depth int) {
	// A finaliser may open scopes of its own, hence the copy.
	for _, s := range slices.Backward(slices.Clone(b.frame().scopes[depth:])) {
		if s.finalize != nil {
			b.emit(s.finalize)
		}
	}
}

// cancellableIf builds a body whose end, if it is cancellable, is where cancellation leads.
func (b *Builder) cancellableIf(isCancellable bool, kind CancelKind, body func()) {
	if !isCancellable {
		b.emit(body)
		return
	}
	s := &scope{kind: kind, cancelled: ir.NewBlock("omp.cancelled"), exit: ir.NewBlock("omp.exit")}
	b.within(s, body)
	if kind == CancelParallel {
		// Each thread passes exactly one barrier after the cancellation: this
		// one, or one in the body, from which it goes straight to the exit.
		b.continueIn(s.cancelled)
		b.callAs(identImplicitBarrier, ir.I32, "cancel_barrier")
		b.continueIn(s.exit)
	} else if s.cancelled.HasUses() {
		b.continueIn(s.cancelled)
	}
}

// Cancel cancels the innermost construct of a kind, and leaves it. If the
// condition is false, it is only a cancellation point. It must be within a
// construct that is Cancellable or, for a task group, within a task.
func (b *Builder) Cancel(kind CancelKind, condition ir.Value) {
	defer b.makeRoom()()
	depth := b.frame().cancellable(kind)
	if depth < 0 {
		panic("omp: Cancel needs a cancellable construct of its kind around it")
	}
	b.either(condition, "omp.cancel",
		func() { b.checkCancelled("cancel", depth) },
		func() { b.checkCancelled("cancellationpoint", depth) })
}

// CancellationPoint leaves the innermost construct of a kind if that has been
// cancelled. It makes nothing in one that cannot be.
func (b *Builder) CancellationPoint(kind CancelKind) {
	defer b.makeRoom()()
	if depth := b.frame().cancellable(kind); depth >= 0 {
		b.checkCancelled("cancellationpoint", depth)
	}
}

// checkCancelled asks the runtime whether the construct at a depth is cancelled, and if so leaves it.
func (b *Builder) checkCancelled(entry string, depth int) {
	s := b.frame().scopes[depth]
	b.leaveIf(b.ask(entry, i32(int64(s.kind))), depth, s.cancelled)
}

// leaveIf goes to target, finalising the scopes down to a depth, if a condition holds.
func (b *Builder) leaveIf(condition ir.Value, depth int, target *ir.Block) {
	leave, stay := ir.NewBlock("omp.leave"), ir.NewBlock("omp.stay")
	b.CondBr(condition, leave, stay)
	b.start(leave)
	b.finalizeDownTo(depth)
	b.Br(target)
	b.start(stay)
}

package omp

import "github.com/heddle-ir/heddle/core/ir"

// Barrier waits for all threads of the team. In a cancellable parallel region
// it is a cancellation point.
func (b *Builder) Barrier() {
	defer b.makeRoom()()
	b.barrier(identExplicitBarrier, false)
}

// barrier makes a barrier. One that ends a cancellable construct also lets the
// runtime forget that it was cancelled.
func (b *Builder) barrier(flags identFlags, endsCancellable bool) {
	switch depth := b.frame().cancellable(CancelParallel); {
	case depth >= 0:
		isCancelled := b.isSet(b.callAs(flags, ir.I32, "cancel_barrier"))
		b.leaveIf(isCancelled, depth, b.frame().scopes[depth].exit)
	case endsCancellable:
		b.callAs(flags, ir.I32, "cancel_barrier")
	default:
		b.callAs(flags, ir.Void, "barrier")
	}
}

// Flush orders the thread's memory accesses. A flush without a clause is [ir.SeqCst].
func (b *Builder) Flush(ordering ir.Ordering) { b.flush(ordering.String()) }

// flush calls the runtime, which takes no order. Metadata keeps that for the simulator.
func (b *Builder) flush(order string) {
	b.callRuntime(ir.Void, "flush", b.ident(identPlain)).Metadata.Set(flushMetadata, hint(order))
}

// Master runs a body on the team's primary thread.
func (b *Builder) Master(body func()) { b.onlyIf("master", body) }

// Masked runs a body on the thread whose number is filter, or 0 if that is nil.
func (b *Builder) Masked(filter ir.Value, body func()) {
	b.onlyIf("masked", body, b.orElse(filter, i32(0)))
}

// onlyIf runs a body between __kmpc_NAME and __kmpc_end_NAME, on the threads to which the first says yes.
func (b *Builder) onlyIf(construct string, body func(), args ...ir.Value) {
	defer b.makeRoom()()
	b.when(b.ask(construct, args...), "omp."+construct, func() {
		b.Finally(body, func() { b.tell("end_" + construct) })
	})
}

// Critical runs a body on one thread at a time, of all that are in critical
// sections of the same name. The hint is an omp_sync_hint_t, or nil.
func (b *Builder) Critical(name string, hint ir.Value, body func()) {
	lock := b.lock(name)
	if hint == nil {
		b.tell("critical", lock)
	} else {
		b.tell("critical_with_hint", lock, b.toI32(hint))
	}
	b.Finally(body, func() { b.tell("end_critical", lock) })
}

// Ordered runs a body in the order of the iterations of a [For] that is Ordered.
func (b *Builder) Ordered(body func()) {
	b.tell("ordered")
	b.Finally(body, func() { b.tell("end_ordered") })
}

// OrderedSimd runs a body in the order of the lanes of a simd loop.
func (b *Builder) OrderedSimd(body func()) {
	defer b.makeRoom()()
	b.markSimd("ordered")
	b.Finally(body, func() { b.markSimd("end ordered") })
}

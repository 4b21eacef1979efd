package tier

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file does what machine/stack_locals.go does, for the allocas that are among the Objects.

// Needs says what the machine must provide for some code, before it enters that.
type Needs struct {
	// These are the parts of the header.
	Objects, Tasks, Heap, Sort, Numbers, OwnCopies bool
}

// needsOf returns those of a module.
func needsOf(functions []*Analysis) (needs Needs) {
	for _, a := range functions {
		needs.Sort = needs.Sort || a.isComparator
		a.eachInstr(func(_ uint32, in *bytecode.Instr) {
			mayFree := in.Op == bytecode.Return && a.makesObjects
			needs.Tasks = needs.Tasks || in.Builtin().IsForTasks()
			needs.Heap = needs.Heap || in.Builtin().IsForHeap()
			needs.Numbers = needs.Numbers || in.Builtin().IsElementary()
			needs.OwnCopies = needs.OwnCopies || in.Op == bytecode.ThreadLocal
			hasLocals := in.Op.IsAboutLocals() && !in.IsResident() || mayFree
			needs.Objects = needs.Objects || needs.Tasks || needs.Heap || hasLocals
		})
	}
	return needs
}

// findObjects finds what a function does with objects.
func (a *Analysis) findObjects() {
	for _, in := range a.code() {
		switch {
		case in.IsResident():
			// Its object belongs to the thread, and not to the frame.
		case in.Op == bytecode.Alloca || in.Builtin() == bytecode.MakeTask || in.Builtin() == bytecode.BeginGroup:
			a.makesObjects = true
		case in.Op == bytecode.Close || in.Op == bytecode.Reopen || in.Op == bytecode.Renew:
			a.EndsLives = true
		}
	}
}

// locals emits an instruction that is about them.
func (e *emitter) locals(in *bytecode.Instr) {
	site := wasm.Const32(e.site)
	switch in.Op {
	case bytecode.Alloca:
		if in.IsResident() {
			e.reside(in)
		} else {
			e.alloca(in)
		}
	case bytecode.StackSave:
		e.emit(e.set(in.A, field("i64.load32_u", markAt)))
	case bytecode.StackRestore:
		e.stopUnless(e.callHelper("restore", base, frame, site, e.get(in.B)))
	case bytecode.Close:
		e.stopUnless(e.find(in.B))
		e.emit(wasm.Do("drop", e.callHelper("close", base, lent, site)))
	case bytecode.Reopen:
		e.reopenAny(in)
	case bytecode.Renew:
		e.renew(in)
	}
}

// stepsFor returns what some bytes count as, at a rate that is a power of two.
func stepsFor(size wasm.Code, bytesPerStep uint) wasm.Code {
	return wasm.Do("i32.shr_u", size, wasm.Const32(bits.TrailingZeros(bytesPerStep)))
}

// formOf returns that of a new object.
func formOf(size wasm.Code, kind memory.Kind) wasm.Code {
	return wasm.Do("i32.or", size, wasm.Const32(uint32(kind)<<kindShift))
}

// alloca makes one that is brief.
func (e *emitter) alloca(in *bytecode.Instr) {
	e.stopIf(isAbove(e.get(in.B), memory.MaxBrief/max(in.Imm, 1)))
	size := e.let("size", wasm.I32, wasm.Do("i32.mul", wasm.Do("i32.wrap_i64", e.get(in.B)), wasm.Const32(in.Imm)))
	e.costing(stepsFor(size, bytecode.AllocatedPerStep), func() {
		e.make(formOf(size, memory.Stack))
		e.emit(addTo(markAt, 1), e.set(in.A, inObject("i64.load", objectAddressAt)))
	})
}

// make makes an object of a form the one that is worked on, or stops.
func (e *emitter) make(form wasm.Code) {
	e.stopUnless(e.let("lent", wasm.I32, e.callHelper("make", base, frame, wasm.Const32(e.site), form)))
}

// find makes the alloca at an address the object that is worked on, and returns 0 if it is not among the Objects.
func (e *emitter) find(pointer bytecode.Reg) wasm.Code {
	return e.let("lent", wasm.I32, e.callHelper("find", base, e.get(pointer)))
}

// reopenAny can also do a small alloca that is not among the Objects, if that is open.
func (e *emitter) reopenAny(in *bytecode.Instr) {
	again := func() { e.emit(wasm.Do("drop", e.callHelper("reopen", base, lent))) }
	if in.Size == 0 {
		e.stopUnless(e.find(in.B))
		e.costing(stepsFor(objectSize(), bytecode.ReopenedPerStep), again)
		return
	}
	e.emit(wasm.Do("if", e.find(in.B)))
	again()
	e.emit(wasm.Do("else"))
	e.reopen(in)
	e.emit(wasm.Do("end"))
}

// renew gives a closed alloca a new address. One that is open keeps its own.
func (e *emitter) renew(in *bytecode.Instr) {
	e.stopUnless(e.find(in.A))
	e.emit(wasm.Do("if", objectForm(closedBit)))
	e.costing(stepsFor(objectSize(), bytecode.AllocatedPerStep), func() {
		e.stopUnless(e.callHelper("renew", base, lent))
	})
	e.emit(wasm.Do("else"))
	e.costing(stepsFor(objectSize(), bytecode.ReopenedPerStep), func() {
		e.emit(wasm.Do("drop", e.callHelper("reopen", base, lent)))
	})
	e.emit(wasm.Do("end"), e.set(in.A, inObject("i64.load", objectAddressAt)))
}

// freeLocals comes before a return to compiled code.
func (e *emitter) freeLocals() {
	if e.makesObjects {
		e.stopUnless(e.callHelper("release", base, frame, wasm.Const32(e.site)))
	}
}

// findLocal is the helper $find(base, address). It returns the Object of an alloca.
func findLocal(b *builder) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, "address")
	b.takeLatest()
	b.emit(wasm.Named("loop", "each"))
	b.failIf(wasm.Do("i32.eq", lent, base))
	isOther := wasm.Do("i32.or", isForTasks(), wasm.Do("i64.ne", inObject("i64.load", objectAddressAt), address))
	takeEarlier := wasm.Set("lent", wasm.Do("i32.sub", lent, wasm.Const32(objectBytes)))
	b.emit(wasm.If(isOther, takeEarlier, wasm.Named("br", "each")), wasm.Do("end"), lent)
}

// markClosed says that the object's block has ended, at the local "site".
func (b *builder) markClosed() {
	b.emit(
		setInObject("i32.store", objectFormAt, wasm.Do("i32.or", objectForm(closedBit-1), wasm.Const32(closedBit))),
		setInObject("i32.store", objectEndAt, wasm.Get("site")),
	)
}

func (b *builder) markOpen() { b.emit(setInObject("i32.store", objectFormAt, objectForm(closedBit-1))) }

// closeLocal is the helper $close(base, lent, site), which is memory.Memory.Close.
func closeLocal(b *builder) {
	b.params(wasm.I32, "base", "lent", "site")
	b.markClosed()
	b.hide()
	b.emit(succeed)
}

// reopenLocal is the helper $reopen(base, lent), which is memory.Memory.Reopen.
func reopenLocal(b *builder) {
	b.params(wasm.I32, "base", "lent")
	b.markOpen()
	b.show()
	b.zero(b.shadowOf(objectPlace()))
	b.forgetGlimpses()
	b.emit(succeed)
}

// renewLocal is the helper $renew(base, lent), which is memory.Memory.Renew.
func renewLocal(b *builder) {
	b.params(wasm.I32, "base", "lent")
	index := b.takeIndex()
	b.retire()
	b.markOpen()
	b.beginLife(index)
	b.emit(succeed)
}

// releaseLocals is the helper $release(base, frame, site), which frees the allocas of a frame that returns.
// If it fails, the machine frees the rest in the same step.
func releaseLocals(b *builder) {
	b.params(wasm.I32, "base", "frame", "site")
	b.emit(wasm.Named("loop", "each"))
	b.takeLatest()
	b.emit(wasm.If(isOfOtherFrame(), succeed))
	b.failIf(isForTasks())
	b.emit(wasm.If(wasm.Not(objectForm(closedBit)), setInObject("i32.store", objectEndAt, wasm.Get("site"))))
	b.free()
	b.emit(addTo(markAt, -1), wasm.Named("br", "each"), wasm.Do("end"), wasm.Do("unreachable"))
}

// restoreLocals is the helper $restore(base, frame, site, mark), which is like $release for the allocas since a mark.
func restoreLocals(b *builder) {
	b.params(wasm.I32, "base", "frame", "site")
	b.params(wasm.I64, "mark")
	b.emit(wasm.Named("loop", "each"))
	b.emit(wasm.If(wasm.Do("i64.le_s", field("i64.load32_u", markAt), wasm.Get("mark")), succeed))
	b.takeLatest()
	b.failIf(isOfOtherFrame())
	b.failIf(isForTasks())
	b.markClosed()
	b.free()
	b.emit(addTo(markAt, -1), wasm.Named("br", "each"), wasm.Do("end"), wasm.Do("unreachable"))
}

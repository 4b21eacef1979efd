package machine

import (
	"slices"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// A follower keeps track of the registers whose values are flawed. That is no fault in itself:
// poison may be computed and dropped, and bits without a value pass through registers when
// a struct is an argument, when a construct captures a variable, and beside a bit-field.
//
// Flaws are rare, so registers have no bits for them, and the fast paths know nothing of them.
// A thread has a short list instead, and goes a step at a time while its top frame has any:
// until each is back in memory, is dead, or is depended on, which is the finding.
type follower struct {
	*position
	reporter *reporter

	// flaws has those of all frames. Only the top frame gains any, so a frame's come before its callee's.
	flaws []flaw
	// pending is the poison that the atomic access which the thread has announced will store.
	pending absence
	doubts  []*doubt
}

// A flaw is the absence in one register.
type flaw struct {
	// register is counted from the thread's first.
	register uint32
	absence
	// origin is the site that brought it into a register, and age counts the steps that it has been in this one.
	origin, age uint32
}

const (
	// patience is for how many steps, in one execution, the flaws from one site are followed. After
	// that they count as values, so that a correct program stays fast. Poison is followed to its end.
	patience = 1 << 16
	// livenessPeriod is how often a flaw that has long been in one register is asked whether it still matters.
	livenessPeriod = 64
)

// follow starts to follow what a result of the present instruction lacks, unless that is poison
// already. It reports false if enough from this site has been followed.
func (f *follower) follow(register bytecode.Reg, absent absence) bool {
	found := flaw{absence: absent, origin: f.site()}
	if f.hasLostPatience(found) {
		return false
	}
	if !f.flawOf(f.top(), register).isPoison() {
		f.hold(register, found)
	}
	return true
}

func (f *follower) hasLostPatience(with flaw) bool {
	return !with.isPoison() && f.machine.followedSteps[with.origin] >= patience
}

// hold makes a flaw that of a register of the top frame. One with no bits clears the register.
func (f *follower) hold(register bytecode.Reg, held flaw) {
	held.register = f.top().base + register
	held.age = 0
	f.flaws = slices.DeleteFunc(f.flaws, func(old flaw) bool { return old.register == held.register })
	if held.bits != 0 {
		f.flaws = append(f.flaws, held)
	}
}

// holdAll gives flaws to consecutive registers of the top frame.
func (f *follower) holdAll(first bytecode.Reg, flaws []flaw) {
	for i, held := range flaws {
		f.hold(first+bytecode.Reg(i), held)
	}
}

// flawOf returns that of one of some registers of a frame, poison for choice, or else one with no bits.
func (f *follower) flawOf(owner *frame, registers ...bytecode.Reg) (found flaw) {
	for _, held := range slices.Backward(f.flaws) {
		if held.register < owner.base {
			break
		}
		isWorse := found.bits == 0 || held.isPoison() && !found.isPoison()
		if isWorse && slices.Contains(registers, held.register-owner.base) {
			found = held
		}
	}
	return found
}

// flawsOf returns the flaw of each of some registers of the top frame.
func (f *follower) flawsOf(registers []bytecode.Reg) []flaw {
	flaws := make([]flaw, len(registers))
	for i, register := range registers {
		flaws[i] = f.flawOf(f.top(), register)
	}
	return flaws
}

// firstOwn returns the index of the top frame's first flaw.
func (f *follower) firstOwn() int {
	first := len(f.flaws)
	for first > 0 && f.flaws[first-1].register >= f.top().base {
		first--
	}
	return first
}

// sift drops the top frame's flaws that no longer matter, and reports whether it has any left.
func (f *follower) sift() bool {
	first := f.firstOwn()
	kept := f.flaws[:first]
	for _, held := range f.flaws[first:] {
		put(&f.machine.followedSteps, held.origin, f.machine.followedSteps[held.origin]+1)
		held.age++
		if f.matters(held) {
			kept = append(kept, held)
		}
	}
	f.flaws = kept
	return len(kept) > first
}

// matters reports whether a flaw of the top frame is still worth a step at a time. To ask whether its register is
// live costs time, so an old one is asked only now and then.
func (f *follower) matters(held flaw) bool {
	top := f.top()
	// A longjmp leaves frames without returning from them.
	if held.register >= top.end || f.hasLostPatience(held) {
		return false
	}
	isDue := held.age < livenessPeriod || held.age%livenessPeriod == 0
	return !isDue || f.machine.liveness.MattersBefore(top.pc, held.register-top.base)
}

// dependOn makes a finding if any of some registers has a flaw. Poison and undef end the
// execution. After any other the registers have values, so that one fault makes one finding.
func (f *follower) dependOn(registers ...bytecode.Reg) {
	used := f.flawOf(f.top(), registers...)
	if used.bits == 0 {
		return
	}
	if used.cause.Poison != eval.Defined {
		f.reporter.usePoison(used.cause)
	}
	if f.reporter.isFirst(aboutAbsence) {
		f.reporter.Add(f.machine.report.UninitializedValue(f.moment(race.Read), used.cause))
	}
	for _, register := range registers {
		f.hold(register, flaw{})
	}
}

// refusePoison is dependOn for an instruction that minds only poison and undef.
func (f *follower) refusePoison(registers ...bytecode.Reg) {
	for _, held := range f.flawsOf(registers) {
		if held.cause.Poison != eval.Defined {
			f.reporter.usePoison(held.cause)
		}
	}
}

// Forward implements guest.Control.
func (f *follower) Forward(count int) func(guest.Thread) {
	if f.firstOwn() == len(f.flaws) {
		return func(guest.Thread) {}
	}
	flaws := make([]flaw, count)
	for i := range flaws {
		flaws[i] = f.flawOf(f.top(), bytecode.Reg(len(f.window())-count+i))
	}
	return func(other guest.Thread) {
		receiver := &f.machine.threads[other.ID()].follower
		if !receiver.top().runsBytecode() {
			return
		}
		params := f.machine.program.Functions[receiver.top().function].Params
		if int(params) >= count {
			receiver.holdAll(params-uint32(count), flaws)
		}
	}
}

// appendPassedGaps appends those of a register of the caller, whose value goes to an offset in memory.
func (f *follower) appendPassedGaps(gaps []race.Gap, register bytecode.Reg, offset uint64, size int) []race.Gap {
	passed := f.flawOf(f.below(), register)
	if !passed.outlastsStore() {
		return gaps
	}
	for i := range uint64(size) {
		lack := f.machine.absences.lackOfByte(passed.absence, i)
		gaps = append(gaps, race.Gap{Offset: offset + i, Size: 1, Lack: lack})
	}
	return gaps
}

// outlastsStore reports whether memory keeps the flaw of a value that is stored.
// Undef is stored as the zero that it stands for, since an optimiser uses it for padding.
func (held flaw) outlastsStore() bool { return held.bits != 0 && held.cause.Poison != eval.Undef }

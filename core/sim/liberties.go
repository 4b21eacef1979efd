package sim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/choice"
	"github.com/heddle-ir/heddle/core/sim/internal/machine"
	"github.com/heddle-ir/heddle/core/sim/internal/weak"
)

// allowLiberties makes a machine take the liberties of a plan.
func allowLiberties(plan choice.Plan, config *machine.Config) {
	chooser := choice.New(plan)
	config.Chooser = chooser
	if plan.Liberties&weak.Liberties != 0 {
		config.Model = weak.New(chooser)
	}
	if plan.Liberties&choice.LateThread != 0 {
		config.Scheduler = machine.NewTardy(chooser)
	}
}

func (s *setup) hasThreads() bool { return s.calls("__kmpc_", "pthread_create", "thrd_create") }

// relevantLiberties returns those that could make a difference to the program, so that no others are paid for.
func (s *setup) relevantLiberties() (liberties choice.Liberty) {
	atomics := s.atomicAccesses()
	if slices.ContainsFunc(atomics, isWeakCompareExchange) {
		liberties |= choice.SpuriousFailure
	}
	if s.calls("cond_wait", "cond_timedwait", "cond_clockwait", "cnd_wait", "cnd_timedwait") {
		liberties |= choice.SpuriousWakeUp
	}
	if !s.hasThreads() {
		return liberties
	}
	// Updates read the latest store, so a program with nothing else has no weak outcome.
	canTell := slices.ContainsFunc(atomics, func(access *ir.Instr) bool { return !isPartOfUpdate(access) })
	if canTell && slices.ContainsFunc(atomics, isWeakerThanSeqCst) {
		liberties |= choice.StaleRead | choice.OvertakenStore
	}
	if s.calls("sleep", "_timed", "_clockwait", "_clocklock", "_clockrdlock", "_clockwrlock") {
		liberties |= choice.LateThread
	}
	return liberties
}

// atomicAccesses returns the program's atomic instructions, other than fences.
func (s *setup) atomicAccesses() (accesses []*ir.Instr) {
	for site := range s.program.Code {
		instr := s.program.Instr(uint32(site))
		if instr != nil && instr.Op != ir.OpFence && instr.Ordering != ir.NotAtomic {
			accesses = append(accesses, instr)
		}
	}
	return accesses
}

func isWeakCompareExchange(access *ir.Instr) bool {
	return access.Op == ir.OpCmpXchg && access.Flags.Has(ir.Weak)
}

func isWeakerThanSeqCst(access *ir.Instr) bool {
	return access.Ordering != ir.SeqCst || access.Op == ir.OpCmpXchg && access.FailureOrdering != ir.SeqCst
}

// isPartOfUpdate reports whether an atomic instruction is an update, or belongs to the loop that a compiler
// makes of one: a load, a phi of that and of the last try, and a compare-exchange that expects the phi.
func isPartOfUpdate(instr *ir.Instr) bool {
	switch instr.Op {
	case ir.OpAtomicRMW:
		return true
	case ir.OpCmpXchg:
		expected, isInstr := instr.Operand(1).(*ir.Instr)
		return isInstr && expected.Op == ir.OpPhi
	case ir.OpLoad:
		users := usersOf(instr)
		isExchange := func(user *ir.Instr) bool { return user.Op == ir.OpCmpXchg }
		return len(users) == 1 && users[0].Op == ir.OpPhi && slices.ContainsFunc(usersOf(users[0]), isExchange)
	}
	return false
}

func usersOf(instr *ir.Instr) (users []*ir.Instr) {
	for use := range instr.Uses() {
		if user := use.Instr(); user != nil {
			users = append(users, user)
		}
	}
	return users
}

package machine

import (
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// Bits without a value pass through registers when a struct is an argument or a result, when a
// construct captures a variable, and beside a bit-field. That is no fault. The thread goes a step
// at a time while its top frame has any, until they are back in memory, dead, or depended on.

const (
	// carrySteps is how long, in one execution, the bits from one load are followed.
	// After that they count as having values, so that a correct program stays fast.
	carrySteps = 1 << 16
	// livenessPeriod is how often a load that has long been followed is asked whether it still matters.
	livenessPeriod = 64
)

// A cargo is the absence in one register.
type cargo struct {
	// register is counted from the thread's first.
	register uint32
	absence
	// load is the site that brought it into a register, and age counts the steps that it has been in this one.
	load, age uint32
}

// carry starts to follow what the present load lacks. It reports false if it has followed enough.
func (t *Thread) carry(register bytecode.Reg, absent absence) bool {
	if t.machine.carriedSteps[t.site()] >= carrySteps {
		return false
	}
	t.hold(register, cargo{absence: absent, load: t.site()})
	return true
}

// hold makes a cargo that of a register of the top frame. It may have no bits.
func (t *Thread) hold(register bytecode.Reg, c cargo) {
	c.register, c.age = t.top().base+register, 0
	t.cargoes = slices.DeleteFunc(t.cargoes, func(old cargo) bool { return old.register == c.register })
	if c.bits != 0 {
		t.cargoes = append(t.cargoes, c)
	}
}

// cargoOf returns that of the first of some registers of a frame that has one, or else one with no bits.
func (t *Thread) cargoOf(f *frame, registers ...bytecode.Reg) cargo {
	for _, c := range slices.Backward(t.cargoes) {
		if c.register < f.base {
			break
		} else if slices.Contains(registers, c.register-f.base) {
			return c
		}
	}
	return cargo{}
}

// ownCargoes returns the index of the top frame's first cargo. Only the top frame gains any, so its come last.
func (t *Thread) ownCargoes() int {
	first := len(t.cargoes)
	for first > 0 && t.cargoes[first-1].register >= t.top().base {
		first--
	}
	return first
}

// isCarrying drops the cargoes that no longer matter, and reports whether the top frame has any left.
func (t *Thread) isCarrying() bool {
	m, top, first := t.machine, t.top(), t.ownCargoes()
	if m.carriedSteps == nil {
		m.carriedSteps = map[uint32]int{}
	}
	kept := t.cargoes[:first]
	for _, c := range t.cargoes[first:] {
		m.carriedSteps[c.load]++
		c.age++
		isDue := c.age < livenessPeriod || c.age%livenessPeriod == 0
		if c.register < top.end && m.carriedSteps[c.load] < carrySteps && (!isDue || t.matters(c.register-top.base)) {
			kept = append(kept, c)
		}
	}
	t.cargoes = kept
	return len(kept) > first
}

func (t *Thread) matters(register bytecode.Reg) bool {
	m := t.machine
	return m.liveness.Matters(t.site(), register) || slices.Contains(m.program.Flow(t.site()).Uses, register)
}

// followCargoes is called before a step of a frame that has some. It returns what to do after the step.
func (t *Thread) followCargoes() (after func()) {
	top := t.top()
	in, flow := &t.machine.program.Code[top.pc], t.machine.program.Flow(top.pc)
	t.checkVariables(slices.Concat(flow.Sources, flow.Uses))
	switch in.Op {
	case bytecode.Call, bytecode.CallAddress:
		return t.followCall(in, flow)
	case bytecode.Return:
		return t.followReturn(flow)
	case bytecode.Store8, bytecode.Store4, bytecode.Store:
		return t.followStore(in)
	case bytecode.IfEqual, bytecode.IfNotEqual, bytecode.IfLess, bytecode.IfLessEqual, bytecode.IfCompare64:
		if in.Unknown(t.operand(in.B), t.operand(in.C)) != 0 {
			t.dependOn(in.B, in.C)
		}
	case bytecode.UDiv, bytecode.URem, bytecode.SDiv, bytecode.SRem:
		t.dependOn(in.C)
	case bytecode.Atomic:
		if len(flow.Uses) > 0 {
			t.dependOn(in.B)
		}
	default:
		t.dependOn(flow.Uses...)
	}
	result := t.cargoOf(top, flow.Sources...)
	if result.bits != 0 {
		result.bits = t.absentFromResult(in, flow)
	}
	for i := range bytecode.Reg(flow.Results) {
		t.hold(in.A+i, result)
	}
	return nil
}

func (t *Thread) operand(register bytecode.Reg) bytecode.Operand {
	top := t.top()
	return bytecode.Operand{Value: t.registers[top.base+register], Unknown: t.cargoOf(top, register).bits}
}

// absentFromResult returns the bits that an instruction leaves without a value. Where it cannot tell, they have one.
func (t *Thread) absentFromResult(in *bytecode.Instr, flow bytecode.Flow) uint64 {
	instr := t.Caller()
	switch {
	case instr.Op == ir.OpFreeze, in.Op == bytecode.ExtractLane, in.Op == bytecode.InsertLane:
		return 0
	case in.Op == bytecode.Compute:
		if instr.Type().IsFloat() || instr.Op == ir.OpFCmp {
			return math.MaxUint64
		}
		return 0
	case in.Op != bytecode.Select:
		return in.Unknown(t.operand(flow.Sources[0]), t.operand(flow.Sources[len(flow.Sources)-1]))
	}
	condition, x, y := t.operand(bytecode.Reg(in.Imm)), t.operand(in.B), t.operand(in.C)
	switch {
	case condition.Unknown != 0:
		return (x.Value ^ y.Value) | x.Unknown | y.Unknown
	case condition.Value != 0:
		return x.Unknown
	}
	return y.Unknown
}

func (t *Thread) followStore(in *bytecode.Instr) (after func()) {
	t.dependOn(in.B, in.C)
	stored := t.cargoOf(t.top(), in.A)
	if stored.bits == 0 {
		return nil
	}
	address := in.Address(t.registers[t.top().base:])
	return func() { t.markAbsent(address, uint64(in.Size), stored.absence) }
}

func (t *Thread) followCall(in *bytecode.Instr, flow bytecode.Flow) (after func()) {
	program := t.machine.program
	call, depth := &program.Calls[in.B], len(t.frames)
	if in.Op == bytecode.CallAddress {
		t.dependOn(in.C)
	}
	words := call.Args
	for i, argument := range call.Arguments {
		if source.NeedsArgument(t.Caller(), i) {
			t.dependOn(words[:len(argument.Words)]...)
		}
		words = words[len(argument.Words):]
	}
	passed := t.cargoesOf(call.Args)
	return func() {
		caller, callee := &t.frames[depth-1], t.top()
		t.cargoes = slices.DeleteFunc(t.cargoes, func(c cargo) bool {
			return c.register-caller.base-in.A < uint32(flow.Results)
		})
		// The inner loop must not return by itself to a frame that has cargoes.
		callee.quick = false
		if callee.function >= 0 {
			passed = passed[:min(len(passed), int(program.Functions[callee.function].Params))]
		}
		t.holdAll(0, passed)
	}
}

func (t *Thread) followReturn(flow bytecode.Flow) (after func()) {
	program, caller := t.machine.program, t.frames[len(t.frames)-2]
	// To a library, an integer is an exit status or an order.
	if caller.function < 0 && t.Caller().Func().Result().IsInt() {
		t.dependOn(flow.Uses...)
	}
	returned := t.cargoesOf(flow.Uses)
	t.cargoes = t.cargoes[:t.ownCargoes()]
	if caller.function < 0 {
		return nil
	}
	returned = returned[:min(len(returned), program.Flow(caller.pc).Results)]
	return func() { t.holdAll(program.Code[caller.pc].A, returned) }
}

func (t *Thread) cargoesOf(registers []bytecode.Reg) []cargo {
	cargoes := make([]cargo, len(registers))
	for i, register := range registers {
		cargoes[i] = t.cargoOf(t.top(), register)
	}
	return cargoes
}

// holdAll gives cargoes to consecutive registers that have none.
func (t *Thread) holdAll(first bytecode.Reg, cargoes []cargo) {
	for i, c := range cargoes {
		if c.bits != 0 {
			t.hold(first+bytecode.Reg(i), c)
		}
	}
}

// Forward implements guest.Control.
func (t *Thread) Forward(count int) func(guest.Thread) {
	if t.ownCargoes() == len(t.cargoes) {
		return func(guest.Thread) {}
	}
	cargoes := make([]cargo, count)
	for i := range cargoes {
		cargoes[i] = t.cargoOf(t.top(), t.top().end-t.top().base-uint32(count-i))
	}
	return func(other guest.Thread) {
		callee := other.(*Thread)
		if index := callee.top().function; index >= 0 && int(t.machine.program.Functions[index].Params) >= count {
			callee.holdAll(t.machine.program.Functions[index].Params-uint32(count), cargoes)
		}
	}
}

// passedGaps appends those of a register of the caller, whose value goes to an offset in memory.
func (t *Thread) passedGaps(gaps []race.Gap, register bytecode.Reg, offset uint64, size int) []race.Gap {
	passed := t.cargoOf(&t.frames[len(t.frames)-2], register)
	for i := 0; i < size && passed.bits != 0; i++ {
		lack := race.Lack{Bits: uint8(passed.bits >> (8 * i)), Cause: t.machine.causes.number(passed.cause)}
		gaps = append(gaps, race.Gap{Offset: offset + uint64(i), Size: 1, Lack: lack})
	}
	return gaps
}

// dependOn makes a finding if any of some registers has a cargo. They then have values, so that there are no more.
func (t *Thread) dependOn(registers ...bytecode.Reg) {
	m, used := t.machine, t.cargoOf(t.top(), registers...)
	if used.bits == 0 {
		return
	}
	if t.isNewRead() {
		m.Findings.Add(m.report.UninitializedValue(t.moment(race.Read), used.cause))
	}
	for _, register := range registers {
		t.hold(register, cargo{})
	}
}

// checkVariables makes a finding if the source reads a variable that lives in one of some registers, and has no value.
func (t *Thread) checkVariables(registers []bytecode.Reg) {
	m := t.machine
	for _, register := range registers {
		held := t.cargoOf(t.top(), register)
		if held.bits == 0 {
			continue
		}
		load, word := t.loadOfVariable(register)
		if load == nil || ^held.bits<<(64-word.Bits) != 0 || source.MayBeHoisted(load) || !source.IsUse(load) {
			continue
		}
		if t.isNewRead() {
			read := report.VariableRead{Load: load, Offset: int64(word.Offset)}
			m.Findings.Add(m.report.UninitializedVariable(t.moment(race.Read), read, held.cause))
		}
		t.hold(register, cargo{})
	}
}

// loadOfVariable returns the load by which the present instruction reads the variable in a register, or nil.
// Most such loads have no code, so the load is either the instruction or one of its operands.
func (t *Thread) loadOfVariable(register bytecode.Reg) (*ir.Instr, bytecode.Word) {
	function, instr := &t.machine.program.Functions[t.top().function], t.Caller()
	candidates := []ir.Value{instr}
	for _, operand := range instr.Operands() {
		if home, ok := function.Home(operand); ok && home == register {
			candidates = append(candidates, operand)
		}
	}
	for _, candidate := range candidates {
		load, ok := candidate.(*ir.Instr)
		if !ok || load.Op != ir.OpLoad {
			continue
		}
		base, _ := source.Base(load.Address())
		alloca, _ := base.(*ir.Instr)
		words := function.Variables[alloca]
		if words == nil {
			continue
		}
		if index := register - function.Homes[alloca.ID()]; index < uint32(len(words)) {
			return load, words[index]
		}
	}
	return nil, bytecode.Word{}
}

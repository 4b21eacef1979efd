package machine

import (
	"cmp"
	"math"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/tier"
)

// Code that keeps stopping is slower than the interpreter. So each entry costs
// some credit, each step earns one, and in debt the code rests for some steps.
const (
	entryCost  = 48
	mostCredit = 1 << 14
	restSteps  = 1 << 17
	// stopSteps is about how many steps take as long as the general path does for one.
	stopSteps = 48
	// coldSteps is how long the interpreter runs before it looks for code again.
	coldSteps = 256
)

// compiled is the machine's side of package tier.
type compiled struct {
	// header is nil until there is code.
	header       *tier.Header
	credit, rest int64
	// switches counts the changes of thread, and era is that of the last entry.
	switches int64
	era      era
	tasks    taskBook
}

// An era is a time in which what the code has put in a tier.Window stays true.
type era struct {
	stamp race.Stamp
	// changes is a sum of counts that only grow.
	changes int64
}

// run is interpret, through compiled code where there is some.
func (t *Thread) run(fuel int64) (left int64) {
	cache := t.machine.config.Tier
	t.refreshStamp()
	t.machine.horizon = t.machine.Steps + fuel
	if t.machine.streak.isOn() {
		return t.runOnStreak(fuel)
	}
	if cache == nil || t.context.Stamp == race.NoStamp || fuel == 1 {
		return t.interpret(fuel)
	}
	left = t.runTiers(fuel)
	cache.Earn(effort(fuel, left))
	return left
}

// effort returns what it has taken to use up all but some fuel, in steps of the inner loop.
func effort(fuel, left int64) int64 {
	if left > 0 {
		return fuel - left + stopSteps
	}
	return fuel
}

func (t *Thread) runTiers(fuel int64) (left int64) {
	cache, code := t.machine.config.Tier, &t.machine.compiled
	if cache.Eager {
		cache.Heat(t.top().function, t.site(), 0)
	} else if cache.IsEmpty() || code.rest > 0 || fuel < entryCost {
		left := t.interpret(fuel)
		code.rest -= fuel - left + 1
		cache.Heat(t.top().function, t.site(), effort(fuel, left))
		return left
	}
	// The code and the interpreter take turns, until the interpreter too has to stop.
	for fuel > 0 {
		taken, toInterpret := t.tryCode(fuel)
		fuel -= taken
		isCold := toInterpret == 0
		toInterpret = min(cmp.Or(toInterpret, coldSteps), fuel)
		// The heat goes to where the code was lacking. That may be a loop that spends its time in calls of hot code.
		function, site := t.top().function, t.site()
		left := t.interpretPart(toInterpret, fuel)
		fuel -= toInterpret - left
		if isCold {
			cache.Heat(function, site, effort(toInterpret, left))
		}
		if left > 0 {
			break
		}
	}
	return fuel
}

// tryCode runs compiled code if some starts where the thread is. It returns how many steps that
// took, and how many the interpreter should take before the next try, or 0 where there is no code.
func (t *Thread) tryCode(fuel int64) (taken, toInterpret int64) {
	cache := t.machine.config.Tier
	unit := cache.Unit(t.top().function)
	if unit == nil || unit.At(t.site()).IsLeftOut || t.machine.compiled.rest > 0 {
		return 0, 0
	}
	if fuel < entryCost && !cache.Eager {
		return 0, fuel
	}
	if point := unit.At(t.site()); point.IsEntry && int64(point.Rest) <= fuel {
		taken = t.enterCode(unit, point, min(fuel, math.MaxInt32))
		// The code may have stopped in a function that it called.
		unit = cache.Unit(t.top().function)
	}
	if unit == nil || unit.At(t.site()).IsLeftOut {
		return taken, 0
	}
	return taken, t.prepareBlock(unit)
}

// prepareBlock is for a block that the interpreter finishes. The code may have stopped for want
// of something that the machine has, so it provides that. It returns the steps to the next access or block.
func (t *Thread) prepareBlock(unit *tier.Unit) (steps int64) {
	m := t.machine
	rest := m.program.Code[t.site():][:unit.At(t.site()).Rest]
	if m.compiled.header != nil {
		t.provideFor(&rest[0])
	}
	steps = 1
	for steps < int64(len(rest)) && !rest[steps].NeedsExtents() {
		steps++
	}
	return steps
}

// provideFor gives the code the extents and the shortcut that it needs for the thread's next instruction.
func (t *Thread) provideFor(in *bytecode.Instr) {
	m, r := t.machine, t.window()
	switch {
	case !in.NeedsExtents():
	case in.Op == bytecode.CallAddress:
		for _, arg := range m.program.Calls[in.B].Args {
			m.memory.Remember(r[arg])
		}
	case in.Op == bytecode.Copy || in.Op == bytecode.Fill:
		m.memory.Remember(r[in.A])
		m.memory.Remember(r[in.B])
	case in.Op == bytecode.Atomic:
		m.memory.Remember(r[in.B])
	case in.Op.IsStore():
		m.memory.Provide(in.Address(r))
		m.races.Publish(t.site(), race.Write, t.codeContext())
	case in.Op.IsAccess():
		m.memory.Provide(in.Address(r))
		m.races.Publish(t.site(), race.Read, t.codeContext())
	default:
		m.memory.Provide(in.Address(r))
	}
}

// share puts a header, and after it the memos, at the start of flat memory, which is all that the code can reach.
// It is done when code is first entered, so a run that compiles nothing pays nothing.
func (m *Machine) share() {
	memos, log := m.races.Memos, m.log
	m.memory.Share(tier.HeaderSize(len(memos)), func() {
		flat := m.memory.Flat
		m.compiled.header = (*tier.Header)(unsafe.Pointer(&flat[0]))
		m.races.Memos = m.compiled.header.Memos(len(memos))
		m.races.Share(&m.compiled.header.Shortcuts)
		m.shareStreak()
		m.log = &m.compiled.header.Log
	})
	if log != nil {
		*m.log = *log
	}
	copy(m.races.Memos, memos)
	m.compiled.header.Prepare(len(memos))
	m.openTaskBook()
}

// enterCode runs the top frame's code from a point, and returns how many steps that took.
func (t *Thread) enterCode(unit *tier.Unit, point *tier.Point, fuel int64) (steps int64) {
	m := t.machine
	if m.compiled.header == nil {
		m.share()
	}
	h := m.compiled.header
	h.Limit = uint32(max(min(wordBytes*int64(len(h.Frames)), t.roomForCode()), 0))
	t.meetNeeds(unit)
	h.Context = t.codeContext()
	now := era{stamp: h.Context.Stamp, changes: m.compiled.switches + m.memory.Upheavals + m.races.Rewrites}
	h.IsStale = uint32(arith.Bit(now != m.compiled.era))
	m.compiled.era = now
	h.MayTally = uint32(arith.Bit(t.mayTally()))
	h.Tallies = 0
	h.Answers = t.answers
	h.CallerMask = t.callerMask
	h.MarksLanes = uint32(arith.Bit(m.lanes != lanesInTurn))
	h.Function = uint32(t.top().function)
	h.Label = point.Label
	h.Fuel = uint32(fuel)
	h.Horizon = m.horizon
	registers := t.window()
	for _, r := range point.Live {
		h.Frames[1+r] = registers[r]
	}
	err := m.config.Tier.Run(unit, m.memory.Flat, m.memory.Layout())
	made := t.settleNeeds(unit)
	if err != nil {
		m.config.Tier.Refuse(err)
		return 0
	}
	t.takeFrames(unit.Analysis, made)
	t.tallied(int(h.Tallies))
	steps = fuel - int64(h.Fuel)
	m.compiled.settle(steps, m.config.Tier.Eager)
	return steps
}

// settle books an entry that took some steps. Code that is eager never rests.
func (c *compiled) settle(steps int64, isEager bool) {
	c.credit = min(c.credit+steps-entryCost, mostCredit)
	if c.credit < -mostCredit && !isEager {
		c.credit = 0
		c.rest = restSteps
	}
}

// takeFrames makes the thread's frames what the code has left in the header, with the objects that it has made.
// The first is the top frame's.
func (t *Thread) takeFrames(a *tier.Analysis, made []tier.Object) {
	m := t.machine
	header := m.compiled.header
	for at := uint32(0); ; {
		saved := header.Frames[at:]
		t.top().pc = uint32(saved[0])
		registers := t.window()
		for _, r := range a.At(t.site()).Live {
			registers[r] = saved[1+r]
		}
		made = t.adopt(made, at)
		if wordBytes*at == header.Top {
			return
		}
		call := t.instruction()
		at += a.FrameWords()
		if call.Builtin() == bytecode.SubmitTask {
			t.enterTask(call)
			at += tier.LibraryWords
			a = m.config.Tier.Analysis(int(t.top().function))
			continue
		}
		callee := int(call.C)
		if call.Op == bytecode.CallAddress {
			callee, _ = m.program.FunctionAt(registers[call.C])
		}
		a = m.config.Tier.Analysis(callee)
		t.enter(callee, nil, &m.program.Calls[call.B])
	}
}

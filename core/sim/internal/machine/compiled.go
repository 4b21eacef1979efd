package machine

import (
	"math"
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/tier"
)

// Code that keeps stopping is slower than the interpreter. So each entry costs
// some credit, each step earns one, and in debt the code rests for some steps.
const (
	entryCost  = 48
	mostCredit = 1 << 14
	restSteps  = 1 << 17
	// coldSteps is how long the interpreter runs before it looks for code again.
	coldSteps = 256
)

// compiled is the machine's side of package tier.
type compiled struct {
	// header is nil until there is code.
	header       *tier.Header
	credit, rest int64
}

// run is interpret, through compiled code where there is some.
func (t *Thread) run(fuel int64) int64 {
	m, cache := t.machine, t.machine.config.Tier
	if cache == nil || t.context.Epoch == unmatched || fuel == 1 {
		return t.interpret(fuel)
	}
	if !cache.Eager && (cache.IsEmpty() || m.rest > 0 || fuel < entryCost) {
		left := t.interpret(fuel)
		m.rest -= fuel - left + 1
		cache.Warm(t.top().function, fuel-left)
		return left
	}
	for fuel > 0 {
		steps := int64(coldSteps)
		if unit := cache.Unit(t.top().function); unit != nil && m.rest <= 0 {
			if point := unit.At(t.top().pc); point.IsEntry && int64(point.Rest) <= fuel {
				fuel -= t.enterCode(unit, point, min(fuel, math.MaxInt32))
				unit = cache.Unit(t.top().function)
			}
			if unit != nil {
				steps = t.prepareBlock(unit)
			}
		} else {
			cache.Warm(t.top().function, steps)
		}
		steps = min(steps, fuel)
		left := t.interpret(steps)
		if fuel -= steps - left; left > 0 {
			break
		}
	}
	return fuel
}

// prepareBlock is for a block that the interpreter finishes. The code may have stopped for want
// of an extent, so it remembers that of an access. It returns the steps to the next access or block.
func (t *Thread) prepareBlock(unit *tier.Unit) (steps int64) {
	m, top := t.machine, t.top()
	code := m.program.Code[top.pc:][:unit.At(top.pc).Rest]
	if code[0].Op.NeedsExtent() && m.header != nil {
		m.memory.Remember(code[0].Address(t.registers[top.base:]))
	}
	for steps = 1; steps < int64(len(code)) && !code[steps].Op.NeedsExtent(); {
		steps++
	}
	return steps
}

// share moves the memos into the flat memory, after a header.
func (m *Machine) share() {
	memos := m.races.Memos
	sites := len(memos)
	m.memory.Share(uintptr(tier.HeaderSize(sites)), unsafe.Offsetof(m.header.Extents), func() {
		flat := m.memory.Flat
		m.header = (*tier.Header)(unsafe.Pointer(&flat[0]))
		m.races.Memos = unsafe.Slice((*race.Memo)(unsafe.Pointer(&flat[tier.HeaderSize(0)])), sites)
		m.header.Shadow = uint32(len(m.memory.Bytes))
	})
	copy(m.races.Memos, memos)
}

// enterCode runs the top frame's code from a point, and returns how many steps that took.
func (t *Thread) enterCode(unit *tier.Unit, point *tier.Point, fuel int64) (steps int64) {
	m, top := t.machine, t.top()
	if m.header == nil {
		m.share()
	}
	h := m.header
	h.Context, h.CallerMask, h.MarksLanes = t.context, t.callerMask, uint32(arith.Bit(m.lanes != lanesInTurn))
	h.Function, h.Label, h.Fuel = uint32(top.function), point.Label, uint32(fuel)
	// Frames take no less there than on the guest's stack and among its registers, so the code overflows neither.
	h.Limit = uint32(max(min(8*int64(len(h.Frames)), int64(t.stackLimit-top.stack), t.freeStack()), 0))
	for _, r := range point.Live {
		h.Frames[1+r] = t.registers[top.base+r]
	}
	if err := unit.Run(m.memory.Flat); err != nil {
		m.config.Tier.Refuse(err)
		return 0
	}
	t.takeFrames(unit.Analysis)
	steps = fuel - int64(h.Fuel)
	if m.credit = min(m.credit+steps-entryCost, mostCredit); m.credit < -mostCredit && !m.config.Tier.Eager {
		m.credit, m.rest = 0, restSteps
	}
	return steps
}

// takeFrames makes the thread's frames what the code has left in the header.
func (t *Thread) takeFrames(a *tier.Analysis) {
	m := t.machine
	for at := uint32(0); ; {
		top, saved := t.top(), m.header.Frames[at:]
		top.pc = uint32(saved[0])
		for _, r := range a.At(top.pc).Live {
			t.registers[top.base+r] = saved[1+r]
		}
		if 8*at == m.header.Top {
			return
		}
		call := &m.program.Code[top.pc]
		at, a = at+a.FrameWords(), m.config.Tier.Analysis(int(call.C))
		t.enter(int(call.C), nil, &m.program.Calls[call.B])
	}
}

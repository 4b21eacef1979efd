package machine

import (
	"bytes"
	"cmp"
	"math/big"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A lap takes a thread back to the calls and the instruction at which it was, with the same value in each
// register that steers it. A value steers if a branch, an address, a divisor or a library depends on it, or if one
// that steers does. The next lap then takes the same way and leaves the same values there, and so on by induction.
// Other values may change, as does the sum in a loop that has lost its i++.
//
// This is dynamic slicing (Korel and Laski, 1988), done forwards: each register has the set of inputs that its
// value comes from.
type lap struct {
	thread *Thread
	// frames and registers are the thread's at the start.
	frames    []frame
	registers []uint64
	// stepsLeft is how many more it may take.
	stepsLeft int

	// An input is a bit of a set. The first stand for the registers at the start, the next for
	// whatever a library returns, and the rest for the granules that have been read, in order.
	granules []granule
	inputs   map[granule]int
	// origins has the set for each register that has been written, counted from the thread's first.
	origins map[uint32]*big.Int
	// decisive has the inputs that have steered directly.
	decisive big.Int
	// stored has the inputs of the stores that have left a granule as it was.
	stored map[granule]*big.Int
	// changed is the vigil's.
	changed map[granule]bool

	// steering has the granules that steer the lap, once it is done.
	isDone   bool
	steering []granule
}

// A granule is the address of one, over its size.
type granule uint64

// mostLapRegisters bounds those of a thread that is followed.
const mostLapRegisters = 1 << 12

func newLap(t *Thread, mostSteps int, changed map[granule]bool) *lap {
	l := &lap{
		thread: t, changed: changed,
		inputs: map[granule]int{}, origins: map[uint32]*big.Int{}, stored: map[granule]*big.Int{},
	}
	if t.top().end > mostLapRegisters {
		return l
	}
	l.stepsLeft = mostSteps
	l.frames = slices.Clone(t.frames)
	l.registers = slices.Clone(t.registers[:t.top().end])
	return l
}

func single(input int) *big.Int { return new(big.Int).SetBit(new(big.Int), input, 1) }

// unknown is the input that may have any value next time.
func (l *lap) unknown() int { return len(l.registers) }

func (l *lap) origin(register uint32) *big.Int {
	if set := l.origins[register]; set != nil {
		return set
	}
	return single(min(int(register), l.unknown()))
}

// originOf returns the inputs of some registers of the top frame.
func (l *lap) originOf(registers ...bytecode.Reg) *big.Int {
	set := new(big.Int)
	for _, r := range registers {
		set.Or(set, l.origin(l.thread.top().base+r))
	}
	return set
}

func (l *lap) decide(set *big.Int) { l.decisive.Or(&l.decisive, set) }

// assign gives some consecutive registers of a frame their inputs.
func (l *lap) assign(owner *frame, first bytecode.Reg, count int, set *big.Int) {
	for i := range uint32(count) {
		l.origins[owner.base+first+i] = set
	}
}

// before takes in the step that the thread is about to take, and returns what to do after that, if anything.
// It reports false if the step cannot be part of a lap.
func (l *lap) before() (after func(), ok bool) {
	t := l.thread
	l.stepsLeft--
	switch {
	case l.stepsLeft < 0:
		return nil, false
	case t.IsInLibrary():
		return nil, true
	case t.waiting:
		return l.beforeAtomic(), true
	}
	in, flow := t.instruction(), t.machine.program.Flow(t.site())
	switch {
	case in.Op.IsStore():
		l.decide(l.originOf(in.B, in.C))
		return l.write(in.Address(t.window()), uint64(in.Size), l.originOf(in.A)), true
	case in.Op == bytecode.Call:
		l.call(in)
		return nil, true
	case in.Op == bytecode.Return:
		l.leave(flow)
		return nil, true
	}
	result := l.originOf(flow.Sources...)
	builtin := in.Builtin()
	if builtin.TakesStretch() {
		builtin = bytecode.NoBuiltin
	}
	switch {
	case in.Op.IsAccess():
		result = l.read(in.Address(t.window()), uint64(in.Size))
	case builtin == bytecode.Sqrt || builtin == bytecode.Square || builtin >= bytecode.RandR:
		return nil, false // They may write to memory, if only to errno.
	case builtin != bytecode.NoBuiltin:
		result = l.originOf(flow.Uses...)
	case in.Op == bytecode.CallAddress:
		if !l.callsLibrary(in) {
			return nil, false
		}
		result = single(l.unknown())
	case in.Op == bytecode.Atomic:
		flow.Results = 0 // They come with the event.
	case in.Op == bytecode.Record:
		// A full log lets another work-item run.
		if hasRivals, _ := t.outlook(); hasRivals && in.Size != bytecode.Sample {
			return nil, false
		}
	case in.Op > bytecode.InsertElement && in.Op != bytecode.ThreadLocal:
		return nil, false
	}
	l.decide(l.originOf(flow.Uses...))
	l.assign(t.top(), in.A, flow.Results, result)
	return nil, true
}

func (l *lap) callsLibrary(in *bytecode.Instr) bool {
	callee := l.thread.calleeOf(in)
	return callee != nil && callee.Source == nil
}

// call hands the inputs of the arguments on. The callee's other registers start as constants, or are written first.
func (l *lap) call(in *bytecode.Instr) {
	program := l.thread.machine.program
	callee := frame{base: l.thread.top().end}
	l.assign(&callee, 0, int(program.Functions[in.C].Registers), new(big.Int))
	for i, arg := range program.Calls[in.B].Args {
		l.assign(&callee, bytecode.Reg(i), 1, l.originOf(arg))
	}
}

func (l *lap) leave(flow bytecode.Flow) {
	program, caller := l.thread.machine.program, l.thread.below()
	if caller.runsBytecode() {
		l.assign(caller, program.Code[caller.pc].A, program.Flow(caller.pc).Results, l.originOf(flow.Uses...))
	}
}

// beforeAtomic is before for the event of an atomic instruction, whose operands have been taken to steer.
func (l *lap) beforeAtomic() (after func()) {
	t := l.thread
	if t.atomic.Op == guest.Fence {
		return nil
	}
	address, size := t.atomic.Address, uint64(t.atomic.Size)
	old := l.read(address, size)
	l.assign(t.top(), t.instruction().A, t.machine.program.Flow(t.site()).Results, old)
	if t.atomic.Op == guest.AtomicLoad {
		return nil
	}
	return l.write(address, size, old)
}

func granulesOf(address, size uint64) (granules []granule) {
	for g := address / memory.Granule; g <= (address+size-1)/memory.Granule; g++ {
		granules = append(granules, granule(g))
	}
	return granules
}

// read returns the inputs that some bytes are.
func (l *lap) read(address, size uint64) *big.Int {
	set := new(big.Int)
	for _, g := range granulesOf(address, size) {
		if l.inputs[g] == 0 {
			l.granules = append(l.granules, g)
			l.inputs[g] = l.unknown() + len(l.granules)
		}
		set.SetBit(set, l.inputs[g], 1)
	}
	return set
}

// write returns what to do after a store of a value with some inputs.
func (l *lap) write(address, size uint64, value *big.Int) (after func()) {
	space := l.thread.machine.memory
	at, isThere := space.Holds(address, size)
	if !isThere {
		return func() { l.decide(single(l.unknown())) }
	}
	old := bytes.Clone(space.Bytes[at:][:size])
	return func() {
		isChange := !bytes.Equal(old, space.Bytes[at:][:size])
		for _, g := range granulesOf(address, size) {
			if isChange {
				l.changed[g] = true
			} else {
				l.stored[g] = new(big.Int).Or(value, cmp.Or(l.stored[g], value))
			}
		}
	}
}

// close reports whether the step that the thread has just taken was the last of a lap.
func (l *lap) close() bool {
	t := l.thread
	isSameCall := func(a, b frame) bool { return a.pc == b.pc && a.function == b.function }
	if t.waiting || !slices.EqualFunc(t.frames, l.frames, isSameCall) {
		return false
	}
	steers := new(big.Int).Set(&l.decisive)
	if !l.comesBack(steers) {
		return false
	}
	// A granule that is taken not to change must be given the same value in every lap.
	for g, value := range l.stored {
		if !l.changed[g] {
			steers.Or(steers, value)
		}
	}
	if !l.comesBack(steers) {
		return false
	}
	for _, g := range l.granules {
		if steers.Bit(l.inputs[g]) != 0 {
			l.steering = append(l.steering, g)
		}
	}
	l.isDone = true
	return true
}

// comesBack reports whether the registers among some inputs are as they were at the start. What
// such a register holds now will steer the next lap, so it adds the inputs of that to the set.
func (l *lap) comesBack(steers *big.Int) bool {
	for seen := new(big.Int); seen.Cmp(steers) != 0; {
		seen.Set(steers)
		for register, start := range l.registers {
			if seen.Bit(register) == 0 {
				continue
			}
			if l.thread.registers[register] != start {
				return false
			}
			steers.Or(steers, l.origin(uint32(register)))
		}
	}
	return steers.Bit(l.unknown()) == 0
}

package tier

import (
	"fmt"
	"maps"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// C is often written so that it reads one thing twice, as in a[i] < b[j] ? a[i] : b[j]. The second read is an echo: the
// first has shown it to be in bounds, and has left in the shadow all that it would. So it needs no check at all.
// An access that only has the same pointer as an earlier one, as node->next after node->key, is spared the search
// for its object's extent.
//
// Both are found by numbering values, forward from each place where the code can be entered or a loop turns.

// An echo says what an access can take from an earlier one, which is on every path to it.
type echo struct {
	origin uint32
	// isExact says that the two have the same address, size and kind. Otherwise they have the same pointer.
	isExact bool
}

// Equal numbers stand for equal values. 0 is none.
type valueNumber int

// An expression is an instruction, with the numbers of its operands. That of a load has the number of the memory too.
type expression struct {
	op           bytecode.Op
	spare, size  uint8
	imm          uint64
	b, c, memory valueNumber
}

// A hindsight is what holds at a point, on every path to it.
type hindsight struct {
	registers map[bytecode.Reg]valueNumber
	// memory stands for all that it holds, and gets a new number with each store.
	memory valueNumber
	// accesses has the site that has checked each, by its op, its size and its address.
	accesses map[expression]uint32
	// pointers has the site that has found the extent of each.
	pointers map[valueNumber]uint32
}

// mostHindsight bounds the registers that are followed at once, so that the work grows only with the function.
const mostHindsight = 128

// An echoFinder goes through one function.
type echoFinder struct {
	*emitter
	hindsight
	numbers map[expression]valueNumber
	last    valueNumber
}

// findEchoes fills in the emitter's echoes, and its origins.
func (e *emitter) findEchoes() {
	e.echoes = map[uint32]echo{}
	e.origins = map[echo]bool{}
	f := echoFinder{emitter: e, numbers: map[expression]valueNumber{}}
	arriving := make([]*hindsight, e.blockCount())
	for block := range e.blockCount() {
		if e.isLeftOut(block) {
			continue
		}
		if arriving[block] == nil || e.hasPad[block] || e.loopEnds[block] != 0 {
			f.forget()
		} else {
			f.hindsight = *arriving[block]
		}
		start, end := e.bounds(block)
		for site := start; site < end; site++ {
			f.pass(site)
		}
		for _, target := range e.program.Successors(end - 1) {
			next := e.blockAt(min(target, e.end-1))
			arriving[next] = f.meet(arriving[next])
		}
	}
}

func (f *echoFinder) fresh() valueNumber {
	f.last++
	return f.last
}

func (f *echoFinder) forget() {
	f.hindsight = hindsight{
		registers: map[bytecode.Reg]valueNumber{},
		memory:    f.fresh(),
		accesses:  map[expression]uint32{},
		pointers:  map[valueNumber]uint32{},
	}
}

// meet returns what holds both here and on the other ways to a block, if there have been any.
func (f *echoFinder) meet(others *hindsight) *hindsight {
	if others == nil {
		return &hindsight{
			registers: maps.Clone(f.registers),
			memory:    f.memory,
			accesses:  maps.Clone(f.accesses),
			pointers:  maps.Clone(f.pointers),
		}
	}
	keepCommon(others.registers, f.registers)
	keepCommon(others.accesses, f.accesses)
	keepCommon(others.pointers, f.pointers)
	if others.memory != f.memory {
		others.memory = f.fresh()
	}
	return others
}

func keepCommon[Key, Value comparable](ours, theirs map[Key]Value) {
	maps.DeleteFunc(ours, func(key Key, value Value) bool {
		other, isThere := theirs[key]
		return !isThere || other != value
	})
}

func (f *echoFinder) numberOf(x expression) valueNumber {
	if f.numbers[x] == 0 {
		f.numbers[x] = f.fresh()
	}
	return f.numbers[x]
}

func (f *echoFinder) numberIn(r bytecode.Reg) valueNumber {
	if value, isConstant := f.constant(r); isConstant {
		return f.numberOf(expression{op: bytecode.Move, imm: value})
	}
	if f.registers[r] == 0 {
		f.registers[r] = f.fresh()
	}
	return f.registers[r]
}

// addressIn returns the number of the address that an access or a Lea computes.
func (f *echoFinder) addressIn(in *bytecode.Instr) valueNumber {
	sum := expression{op: bytecode.Lea, imm: in.Imm, b: f.numberIn(in.B)}
	if in.Imm == 0 {
		return sum.b
	}
	if in.Scale() != 0 {
		sum.c = f.numberIn(in.C)
		sum.spare = in.Spare
	}
	return f.numberOf(sum)
}

// pass takes the hindsight over the instruction at a site.
func (f *echoFinder) pass(site uint32) {
	in := f.instr(site)
	if !isHarmless(in) || len(f.registers)+len(f.accesses) > mostHindsight {
		f.forget()
		return
	}
	// A result that stays 0 gets a fresh number when it is first read.
	var result valueNumber
	switch {
	case in.Op == bytecode.Move || in.Op == bytecode.Guard || in.Op == bytecode.Within:
		result = f.numberIn(in.B)
	case in.Op == bytecode.SExt:
		result = f.numberOf(expression{op: in.Op, spare: in.Spare, imm: in.Imm, b: f.numberIn(in.B)})
	case in.Op == bytecode.ThreadLocal:
		result = f.numberOf(expression{op: in.Op, imm: in.Imm})
	case in.Op < bytecode.SExt:
		b, c := f.numberIn(in.B), f.numberIn(in.C)
		result = f.numberOf(expression{op: in.Op, spare: in.Spare, size: in.Size, imm: in.Imm, b: b, c: c})
	case in.Op == bytecode.Lea:
		result = f.addressIn(in)
	case in.Op.IsAccess():
		result = f.passAccess(site, in)
	}
	if f.flow(site).Results > 0 {
		f.registers[in.A] = result
	}
}

// isHarmless reports whether the code does an instruction with no call, and with no change to any object or its life.
// An access of an odd size may make a call.
func isHarmless(in *bytecode.Instr) bool {
	isCheck := in.Op == bytecode.Written || in.Op == bytecode.Within || in.Op == bytecode.Subscript
	isPlain := in.Op <= bytecode.Jump || in.Op == bytecode.ThreadLocal
	return isTranslated(in) && !hasOddSize(in) && (isPlain || isCheck)
}

// passAccess returns the number of what a load gives.
func (f *echoFinder) passAccess(site uint32, in *bytecode.Instr) valueNumber {
	access := expression{op: in.Op, size: in.Size, b: f.addressIn(in)}
	pointer := f.numberIn(in.B)
	earlier, isEcho := f.accesses[access]
	finder, hasExtent := f.pointers[pointer]
	switch {
	case isEcho:
		f.note(site, echo{origin: earlier, isExact: true})
	case f.habits[site] == hopping && hasExtent:
		f.note(site, echo{origin: finder})
	case f.habits[site] == hopping:
		f.pointers[pointer] = site
	}
	// A race that is tolerated at one site may be new at another.
	if !isEcho && !f.faulty[site] {
		f.accesses[access] = site
	}
	if in.Op.IsStore() {
		f.memory = f.fresh()
	}
	access.memory = f.memory
	return f.numberOf(access)
}

func (f *echoFinder) note(site uint32, of echo) {
	f.echoes[site] = of
	f.origins[of] = true
}

// local names the local in which the origin leaves what the echo needs: its "at" if that is exact, or its "extent".
func (e echo) local() string {
	if e.isExact {
		return fmt.Sprint("at", e.origin)
	}
	return fmt.Sprint("extent", e.origin)
}

package tier

import (
	"fmt"
	"math/big"
	"slices"
	"sort"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// A function past these bounds stays with the interpreter.
const mostSites, mostRegisters = 8000, 8000

// An Analysis is what the code of a function, and the machine around it, need to know of it.
type Analysis struct {
	*bytecode.Function
	// Index is the function's in the program.
	Index int
	// Points has an entry for each site, from the function's first.
	Points []Point
	// EndsLives says that it closes or renews allocas, so that the machine should entrust it with those of its frame.
	EndsLives    bool
	makesObjects bool
	// isComparator says that qsort may call it.
	isComparator bool

	program *bytecode.Program
	// end is the site after the function's last.
	end uint32
	// starts has the first site of each block, and then the end. A block goes by its index here.
	starts []uint32
	// These are by block. loopEnds has the block after the loop that one starts, or else 0.
	loopEnds []int
	hasPad   []bool
	// usedAround says which registers the loop around one uses, and is nil outside any.
	usedAround [][]bool

	// These are by register. One that only the interpreter writes is written but not
	// changed: it keeps its value for as long as the code runs.
	isWritten, isChanged []bool
	isDouble             []bool
}

// A Point is the place before an instruction.
type Point struct {
	// Label is 1 more than the index of the block that starts here, or 0 if none does.
	Label uint32
	// Rest counts the steps to the end of the block.
	Rest uint32
	// IsEntry says that the code can start here, and get somewhere.
	IsEntry bool
	// IsLeftOut says that the site has no code, in an excerpt.
	IsLeftOut bool
	// Live are the registers, other than constants, whose values are still needed.
	// They are all that passes between the machine and the code.
	Live []bytecode.Reg
}

// Sites returns the number of instructions.
func (a *Analysis) Sites() int { return len(a.Points) }

// At returns the Point before a site.
func (a *Analysis) At(site uint32) *Point { return &a.Points[site-a.Entry] }

// FrameWords is how much of Header.Frames a call takes. That is no less than it takes of
// the guest's stack, so the check for room there also catches an overflow of the stack.
func (a *Analysis) FrameWords() uint32 {
	return max(1+a.Registers, (a.StackBytes+wordBytes-1)/wordBytes)
}

// name returns a name for the function that is unique, and that the text format allows.
func (a *Analysis) name() string {
	isOdd := func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`"(),;[]{}`, r) }
	return fmt.Sprintf("%s#%d", strings.Join(strings.FieldsFunc(a.Name, isOdd), "_"), a.Index)
}

func (a *Analysis) code() []bytecode.Instr { return a.program.Code[a.Entry:a.end] }

func (a *Analysis) instr(site uint32) *bytecode.Instr { return &a.program.Code[site] }

func (a *Analysis) blockCount() int { return len(a.starts) - 1 }

// bounds returns the first site of a block, and the one after its last.
func (a *Analysis) bounds(block int) (start, end uint32) { return a.starts[block], a.starts[block+1] }

// blockAt returns the block that a site is in.
func (a *Analysis) blockAt(site uint32) int {
	next, _ := slices.BinarySearch(a.starts, site+1)
	return next - 1
}

func labelOf(block int) uint32 { return uint32(block + 1) }

// isTranslated reports whether the code can do an instruction, at least in the usual case.
func isTranslated(in *bytecode.Instr) bool {
	switch in.Op {
	case bytecode.Compute:
		return hasCode(in.Operation())
	case bytecode.ThreadLocal:
		return in.Size < bytecode.MostThreadLocals
	case bytecode.Return:
		return in.Imm <= mostResults
	case bytecode.CallAddress:
		return in.Builtin() != bytecode.NoBuiltin || in.MayCallProgram()
	case bytecode.Copy, bytecode.Fill, bytecode.Record:
		return true
	case bytecode.Atomic:
		return in.IsTally()
	}
	return in.Op <= bytecode.Switch || in.Op.IsAboutLocals()
}

// hasOwnCost reports whether an instruction that is translated takes more than one step.
func hasOwnCost(in *bytecode.Instr) bool {
	switch in.Builtin() {
	case bytecode.Square, bytecode.Memcpy, bytecode.Memset, bytecode.Meeting:
		return true
	}
	isBulk := in.Op == bytecode.Copy || in.Op == bytecode.Fill || in.IsResident() && residentSteps(in) > 0
	return isBulk || in.Op == bytecode.Compute || in.Builtin().TakesStretch() || in.IsTally() || changesObjects(in)
}

// changesObjects reports whether an instruction is about the Objects or the Tasks. Each has a block's end
// to itself, as if it had a cost of its own, but for the Reopen of a small alloca, which never has.
func changesObjects(in *bytecode.Instr) bool {
	isSmallReopen := in.Op == bytecode.Reopen && in.Size > 0
	isAboutLocals := in.Op.IsAboutLocals() && !isSmallReopen && !in.IsResident()
	return isAboutLocals || in.Builtin().IsForTasks() || in.Builtin().IsForHeap()
}

// sitesOf returns the number of a function's instructions.
func sitesOf(program *bytecode.Program, index int) uint32 {
	f := &program.Functions[index]
	isPast := func(distance int) bool { return program.Instr(f.Entry+uint32(distance)).Func() != f.Source }
	return uint32(sort.Search(len(program.Code)-int(f.Entry), isPast))
}

func analyse(program *bytecode.Program, index int) *Analysis {
	a := &Analysis{Function: &program.Functions[index], Index: index, program: program}
	if a.Source == nil {
		return nil
	}
	a.end = a.Entry + sitesOf(program, index)
	if a.end-a.Entry > mostSites || a.Registers > mostRegisters {
		return nil
	}
	a.Points = make([]Point, a.end-a.Entry)
	a.isComparator = isComparator(a.Source, program.Module)
	a.findBlocks()
	a.findLoops()
	a.findEntries()
	a.findParking()
	a.findObjects()
	a.findWrites()
	a.findDoubles()
	a.findLive()
	return a
}

func (a *Analysis) findBlocks() {
	a.starts = []uint32{a.Entry, a.end}
	for site := a.Entry; site < a.end; site++ {
		if a.endsBlock(site) {
			a.starts = append(a.starts, site+1)
			a.starts = append(a.starts, a.program.Successors(site)...)
		}
	}
	slices.Sort(a.starts)
	a.starts = slices.Compact(a.starts)

	for block := range a.blockCount() {
		start, end := a.bounds(block)
		a.At(start).Label = labelOf(block)
		for site := start; site < end; site++ {
			a.At(site).Rest = end - site
		}
	}
}

// endsBlock reports whether an instruction must be the last of its block. Besides what
// branches, those are a call, whose callee takes steps of its own; whatever else takes more
// than one; and what is not translated, so that the code can be entered just after it.
func (a *Analysis) endsBlock(site uint32) bool {
	in := a.instr(site)
	if in.MayCallProgram() || in.Op == bytecode.Jump || in.Op == bytecode.Switch {
		return true
	}
	fallsThrough := slices.Equal(a.program.Successors(site), []uint32{site + 1})
	return !fallsThrough || hasOwnCost(in) || !isTranslated(in)
}

// flow is bytecode's, with the flag of a Written as an operand.
func (a *Analysis) flow(site uint32) bytecode.Flow {
	if in := a.instr(site); in.Op == bytecode.Written {
		return bytecode.Flow{Uses: []bytecode.Reg{in.A}}
	}
	return a.program.Flow(site)
}

func (a *Analysis) findWrites() {
	a.isWritten = make([]bool, a.Registers)
	a.isChanged = make([]bool, a.Registers)
	for site := a.Entry; site < a.end; site++ {
		in := a.instr(site)
		for i := range bytecode.Reg(a.flow(site).Results) {
			a.isWritten[in.A+i] = true
			if isTranslated(in) {
				a.isChanged[in.A+i] = true
			}
		}
	}
}

// writtenIn returns the registers that some sites write. One may be there more than once.
func (a *Analysis) writtenIn(start, end uint32) (registers []bytecode.Reg) {
	for site := start; site < end; site++ {
		for i := range bytecode.Reg(a.flow(site).Results) {
			registers = append(registers, a.instr(site).A+i)
		}
	}
	return registers
}

// initial returns the value with which a register starts a call, if it is in the pool.
func (a *Analysis) initial(r bytecode.Reg) (value uint64, isInPool bool) {
	pool := a.Registers - uint32(len(a.Constants))
	if r < pool {
		return 0, false
	}
	return a.Constants[r-pool], true
}

// constant returns the value of a register that always has the same. Temporaries are in the pool too.
func (a *Analysis) constant(r bytecode.Reg) (value uint64, ok bool) {
	if value, isInPool := a.initial(r); isInPool && !a.isWritten[r] {
		return value, true
	}
	return 0, false
}

func (a *Analysis) isConstant(r bytecode.Reg) bool {
	_, ok := a.constant(r)
	return ok
}

// findDoubles picks the registers whose locals are better f64 than i64. Either holds
// the same bits, so a poor choice only costs a move between the processor's register files.
func (a *Analysis) findDoubles() {
	a.isDouble = make([]bool, a.Registers)
	mark := func(registers ...bytecode.Reg) {
		for _, r := range registers {
			a.isDouble[r] = true
		}
	}
	for _, in := range a.code() {
		switch in.Op {
		case bytecode.Add64, bytecode.Sub64, bytecode.Mul64, bytecode.Div64:
			mark(in.A, in.B, in.C)
		case bytecode.Compare64, bytecode.IfCompare64:
			mark(in.B, in.C)
		case bytecode.Sqrt64, bytecode.IntTo64, bytecode.Widen:
			mark(in.A)
		case bytecode.CallAddress:
			call := &a.program.Calls[in.B]
			givesDouble := slices.Contains(call.Result, bytecode.Word{Bits: 64, Float: true})
			if in.Builtin() == bytecode.Erand48 {
				mark(in.A)
			} else if in.Builtin() != bytecode.NoBuiltin && givesDouble {
				mark(in.A)
				mark(call.Args...)
			}
		}
	}
	for _, in := range a.code() {
		if in.Op == bytecode.Move && !a.isConstant(in.B) && (a.isDouble[in.A] || a.isDouble[in.B]) {
			mark(in.A, in.B)
		}
	}
}

// findLive is the usual backward analysis, repeated until nothing changes, with a big.Int as a set
// of registers. It counts as needed what a report could show, too, so reports do not depend on the tier.
func (a *Analysis) findLive() {
	shown := report.Shown(a.Function)
	liveBefore := make([]big.Int, a.Sites())
	var live big.Int
	for isSettled := false; !isSettled; {
		isSettled = true
		for i := a.Sites() - 1; i >= 0; i-- {
			site := a.Entry + uint32(i)
			live.SetUint64(0)
			for _, next := range a.program.Successors(site) {
				live.Or(&live, &liveBefore[min(next, a.end-1)-a.Entry])
			}
			a.stepBack(&live, site, shown(a.program.Instr(site)))
			if liveBefore[i].Cmp(&live) != 0 {
				liveBefore[i].Set(&live)
				isSettled = false
			}
		}
	}
	for i := range liveBefore {
		a.Points[i].Live = registersIn(&liveBefore[i])
	}
}

// stepBack turns the registers that are live after an instruction into those that are live before it.
func (a *Analysis) stepBack(live *big.Int, site uint32, shown []bytecode.Reg) {
	flow := a.flow(site)
	for i := range flow.Results {
		live.SetBit(live, int(a.instr(site).A)+i, 0)
	}
	for _, r := range slices.Concat(flow.Sources, flow.Uses, shown) {
		if !a.isConstant(r) {
			live.SetBit(live, int(r), 1)
		}
	}
}

func registersIn(set *big.Int) (registers []bytecode.Reg) {
	for r := range set.BitLen() {
		if set.Bit(r) != 0 {
			registers = append(registers, bytecode.Reg(r))
		}
	}
	return registers
}

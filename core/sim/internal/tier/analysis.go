package tier

import (
	"math/big"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
)

// A function past these bounds stays with the interpreter.
const mostSites, mostRegisters = 3000, 4000

// An Analysis is what the code of a function, and the machine around it, need to know of it.
type Analysis struct {
	*bytecode.Function
	Index int
	// Points has an entry for each site, from the function's first.
	Points []Point

	program *bytecode.Program
	end     uint32
	// starts has the first site of each block, and then the end.
	starts []uint32
	// written are the registers that any instruction writes, and changed those that the code does.
	written, changed []bool
	floats           []bool
}

// A Point is the place before an instruction.
type Point struct {
	// Label is that of the block that starts here, or 0. Rest counts the steps to the end of the block.
	Label, Rest uint32
	// IsEntry says that the code can start here, and get somewhere.
	IsEntry bool
	// Live are the registers, other than constants, whose values are still needed.
	Live []bytecode.Reg
}

// Sites returns the number of instructions.
func (a *Analysis) Sites() int { return len(a.Points) }

// At returns the Point before a site.
func (a *Analysis) At(site uint32) *Point { return &a.Points[site-a.Entry] }

// FrameWords is how much of Header.Frames a call takes. That is no less than it takes of the guest's stack.
func (a *Analysis) FrameWords() uint32 { return max(1+a.Registers, (a.StackBytes+7)/8) }

// isTranslated reports whether the code can do an instruction, at least in the usual case.
func isTranslated(in *bytecode.Instr) bool {
	switch in.Op {
	case bytecode.Load, bytecode.Store:
		return in.Size == 1
	case bytecode.Return:
		return in.Imm <= 1
	case bytecode.Reopen:
		return in.Size > 0
	}
	return in.Op <= bytecode.Switch
}

func analyse(program *bytecode.Program, index int) *Analysis {
	a := &Analysis{Function: &program.Functions[index], Index: index, program: program}
	if a.Source == nil {
		return nil
	}
	a.end = a.Entry
	for program.Instr(a.end) != nil && program.Instr(a.end).Func() == a.Source {
		a.end++
	}
	if a.end-a.Entry > mostSites || a.Registers > mostRegisters {
		return nil
	}
	a.Points = make([]Point, a.end-a.Entry)
	a.findBlocks()
	a.findWrites()
	a.findFloats()
	a.findLive()
	return a
}

var blockEnders = []bytecode.Op{bytecode.Call, bytecode.Jump, bytecode.Switch, bytecode.Reopen}

func (a *Analysis) findBlocks() {
	a.starts = []uint32{a.Entry, a.end}
	for site := a.Entry; site < a.end; site++ {
		in, next := &a.program.Code[site], a.program.Successors(site)
		if slices.Contains(blockEnders, in.Op) || !isTranslated(in) || !slices.Equal(next, []uint32{site + 1}) {
			a.starts = append(append(a.starts, site+1), next...)
		}
	}
	slices.Sort(a.starts)
	a.starts = slices.Compact(a.starts)
	for i, start := range a.starts[:len(a.starts)-1] {
		const worthEntering = 16
		end := a.starts[i+1]
		a.At(start).Label, a.At(start).IsEntry = uint32(i+1), isTranslated(&a.program.Code[end-1]) && a.program.Code[end-1].Op != bytecode.Return || end-start >= worthEntering
		for site := start; site < a.starts[i+1]; site++ {
			a.At(site).Rest = a.starts[i+1] - site
		}
	}
}

// flow is bytecode's, with the flag of a Written as an operand.
func (a *Analysis) flow(site uint32) bytecode.Flow {
	if in := &a.program.Code[site]; in.Op == bytecode.Written {
		return bytecode.Flow{Uses: []bytecode.Reg{in.A}}
	}
	return a.program.Flow(site)
}

func (a *Analysis) findWrites() {
	a.written, a.changed = make([]bool, a.Registers), make([]bool, a.Registers)
	for site := a.Entry; site < a.end; site++ {
		in := &a.program.Code[site]
		for i := range uint32(a.flow(site).Results) {
			a.written[in.A+i], a.changed[in.A+i] = true, a.changed[in.A+i] || isTranslated(in)
		}
	}
}

// constant returns the value of a register that always has the same.
func (a *Analysis) constant(r bytecode.Reg) (value uint64, ok bool) {
	if pool := a.Registers - uint32(len(a.Constants)); r >= pool && !a.written[r] {
		return a.Constants[r-pool], true
	}
	return 0, false
}

// findFloats picks the registers that are better kept as doubles.
func (a *Analysis) findFloats() {
	a.floats = make([]bool, a.Registers)
	code := a.program.Code[a.Entry:a.end]
	for _, in := range code {
		switch in.Op {
		case bytecode.Add64, bytecode.Sub64, bytecode.Mul64, bytecode.Div64:
			a.floats[in.A], a.floats[in.B], a.floats[in.C] = true, true, true
		case bytecode.Compare64, bytecode.IfCompare64:
			a.floats[in.B], a.floats[in.C] = true, true
		case bytecode.Sqrt64, bytecode.IntTo64, bytecode.Widen:
			a.floats[in.A] = true
		}
	}
	for _, in := range code {
		if _, isConstant := a.constant(in.B % a.Registers); in.Op == bytecode.Move && !isConstant && a.floats[in.A] != a.floats[in.B] {
			a.floats[in.A], a.floats[in.B] = true, true
		}
	}
}

// findLive counts as needed what a report could show, too.
func (a *Analysis) findLive() {
	live, shown := make([]big.Int, a.Sites()), report.Shown(a.Function)
	var set big.Int
	for changed := true; changed; {
		changed = false
		for site := a.end - 1; site+1 > a.Entry; site-- {
			set.SetUint64(0)
			for _, next := range a.program.Successors(site) {
				set.Or(&set, &live[min(next, a.end-1)-a.Entry])
			}
			flow := a.flow(site)
			for i := range flow.Results {
				set.SetBit(&set, int(a.program.Code[site].A)+i, 0)
			}
			for _, r := range slices.Concat(flow.Sources, flow.Uses, shown(a.program.Instr(site))) {
				if _, isConstant := a.constant(r); !isConstant {
					set.SetBit(&set, int(r), 1)
				}
			}
			if before := &live[site-a.Entry]; before.Cmp(&set) != 0 {
				changed = true
				before.Set(&set)
			}
		}
	}
	for i := range live {
		for r := range live[i].BitLen() {
			if live[i].Bit(r) != 0 {
				a.Points[i].Live = append(a.Points[i].Live, bytecode.Reg(r))
			}
		}
	}
}

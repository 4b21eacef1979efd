package bytecode

// A Flow says what an instruction does with its registers.
type Flow struct {
	// Sources are those from which it computes Results registers, from A on.
	Sources []Reg
	Results int
	// Uses are those that decide a branch or an address, or are stored, passed or returned.
	Uses []Reg
}

// Flow returns what an instruction does with its registers.
func (p *Program) Flow(in *Instr) Flow {
	switch in.Op {
	case Move, SExt, Sqrt64, Widen, Narrow, IntTo64, IntTo32, Truncate64:
		return Flow{Sources: []Reg{in.B}, Results: 1}
	case Select:
		return Flow{Sources: []Reg{Reg(in.Imm), in.B, in.C}, Results: 1}
	case Compute:
		return Flow{Sources: p.Computations[in.B].Args, Results: p.Computations[in.B].Results}
	case IfEqual, IfNotEqual, IfLess, IfLessEqual, IfCompare64, InsertLane:
		return Flow{Uses: []Reg{in.B, in.C}}
	case Load8, Load4, Load:
		return Flow{Uses: []Reg{in.B, in.C}, Results: 1}
	case Store8, Store4, Store, Copy, Fill:
		return Flow{Uses: []Reg{in.A, in.B, in.C}}
	case Call, CallAddress:
		flow := Flow{Uses: p.Calls[in.B].Args, Results: len(p.Calls[in.B].Result)}
		if in.Op == CallAddress {
			flow.Uses = append([]Reg{in.C}, flow.Uses...)
		}
		return flow
	case Return, Switch:
		return Flow{Uses: []Reg{in.B}}
	case Atomic:
		return Flow{Uses: []Reg{in.B, in.C}, Results: 1}
	case Alloca, StackSave, ThreadLocal, ExtractLane:
		return Flow{Results: 1}
	case Jump, Written, Lanes, StackRestore, Fail:
		return Flow{}
	}
	return Flow{Sources: []Reg{in.B, in.C}, Results: 1}
}

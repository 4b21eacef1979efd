package prove

import (
	"maps"
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/encode"
	"github.com/heddle-ir/heddle/core/prove/internal/witness"
)

// This file decides the pairs of random_test.go by trying everything, with core/eval and without any term.

// values has a bit for each number of up to 4 bits that a use may see, so it is undef if it has several. An index
// counts as its low 4 bits, and a pointer as its index. Two more stand alone.
type values uint32

const (
	anyNumber values = 0b1111
	poison    values = 1 << 16
	undefined values = 1 << 17
)

func (v values) isOneNumber() bool { return v < poison && bits.OnesCount32(uint32(v)) == 1 }

func (v values) numbers() (list []uint64) {
	for n := range uint64(16) {
		if v>>n&1 != 0 {
			list = append(list, n)
		}
	}
	return list
}

// A machine is the state of one run.
type machine struct {
	held  map[ir.Value]values
	cells [4]values
}

func (m *machine) operand(v ir.Value) values {
	switch v := v.(type) {
	case ir.ConstInt:
		return 1 << v.Uint64()
	case ir.ConstUndef:
		return anyNumber
	case ir.ConstPoison:
		return poison
	}
	return m.held[v]
}

// image returns all that an instruction may give, with each of its further operands seen as each of its numbers.
func (m *machine) image(instr *ir.Instr, seen []eval.Int, further []ir.Value) (all values) {
	if len(further) == 0 {
		results, err := witness.Evaluate(instr, instr.Flags, seen)
		switch {
		case err != nil:
			return undefined
		case results[0].Poison() != eval.Defined:
			return poison
		}
		return 1 << (results[0].Unsigned().Uint64() & 15)
	}
	width := further[0].Type().Bits()
	options := m.operand(further[0])
	if options == poison {
		return m.image(instr, append(seen, eval.Word(width, 0).Poisoned(eval.Literal)), further[1:])
	}
	for _, n := range options.numbers() {
		all |= m.image(instr, append(seen, eval.Word(width, n)), further[1:])
	}
	return all
}

// constrained returns a result as its attributes leave it.
func constrained(v values, attrs ir.AttrSet) values {
	const outOfRange = 1 << 3
	if attrs.Has(ir.AttrRange) && v&outOfRange != 0 || v&^undefined > poison {
		v = v&undefined | poison
	}
	if v >= undefined || attrs.Has(ir.AttrNoUndef) && !v.isOneNumber() {
		return undefined
	}
	return v
}

// compute returns the result of an instruction that neither jumps nor chooses.
func (m *machine) compute(instr *ir.Instr) values {
	var operands []ir.Value
	for _, operand := range instr.Operands() {
		operands = append(operands, operand)
	}
	last := m.operand(operands[len(operands)-1])
	switch {
	case instr.Op == ir.OpAlloca:
		return 1
	case instr.Op == ir.OpGetElementPtr:
		return last
	case instr.Op == ir.OpLoad || instr.Op == ir.OpStore:
		if !last.isOneNumber() || last > anyNumber {
			return undefined
		}
		cell := &m.cells[last.numbers()[0]]
		if instr.Op == ir.OpStore {
			*cell = m.operand(operands[0])
		}
		return *cell
	case encode.IntrinsicName(instr) == "assume" && last != 1<<1:
		return undefined
	case encode.IntrinsicName(instr) == "assume":
		return last
	case instr.Op == ir.OpCall:
		return constrained(m.image(instr, nil, operands[1:]), instr.Call.Attrs.Result)
	}
	return constrained(m.image(instr, nil, operands), nil)
}

// successor returns where a terminator jumps, or nil if that is undefined.
func (m *machine) successor(instr *ir.Instr) *ir.Block {
	if instr.NumOperands() == 1 {
		return instr.Operand(0).(*ir.Block)
	}
	condition := m.operand(instr.Operand(0))
	switch {
	case !condition.isOneNumber():
		return nil
	case instr.Op == ir.OpBr:
		return instr.Operand(2 - int(condition.numbers()[0])).(*ir.Block)
	}
	for label, to := range instr.Cases() {
		if m.operand(label) == condition {
			return to
		}
	}
	return instr.Operand(1).(*ir.Block)
}

// outcomes returns the result of each run from an instruction on. There are several where a freeze has a choice.
func (m *machine) outcomes(instr *ir.Instr) (all []values) {
	switch instr.Op {
	case ir.OpRet:
		return []values{constrained(m.operand(instr.Operand(0)), instr.Func().Attrs.Result)}
	case ir.OpFreeze:
		options := m.operand(instr.Operand(0))
		if options == poison {
			options = anyNumber
		}
		for _, n := range options.numbers() {
			fork := &machine{held: maps.Clone(m.held), cells: m.cells}
			fork.held[instr] = 1 << n
			all = append(all, fork.outcomes(instr.Next())...)
		}
		return all
	case ir.OpBr, ir.OpSwitch:
		next := m.successor(instr)
		if next == nil {
			return []values{undefined}
		}
		incoming := map[ir.Value]values{}
		for phi := range next.Phis() {
			incoming[phi] = m.operand(phi.IncomingFrom(instr.Block()))
		}
		maps.Copy(m.held, incoming)
		return m.outcomes(next.FirstNonPhi())
	}
	m.held[instr] = m.compute(instr)
	if m.held[instr] == undefined {
		return []values{undefined}
	}
	return m.outcomes(instr.Next())
}

func outcomesOf(f *ir.Function, args ...values) []values {
	m := &machine{held: map[ir.Value]values{}, cells: [4]values{anyNumber, anyNumber, anyNumber, anyNumber}}
	for i, param := range f.Params {
		m.held[param] = constrained(args[i], param.Attrs())
		if m.held[param] == undefined {
			return []values{undefined}
		}
	}
	return m.outcomes(f.Entry().First())
}

// findDifference returns arguments on which some run of the target does what no run of the source allows.
func findDifference(pair Pair, inputs []values) (x, y values, isFound bool) {
	for _, x := range inputs {
		for _, y := range inputs {
			allowed := outcomesOf(pair.Source, x, y)
			if slices.Contains(allowed, undefined) {
				continue
			}
			for _, theirs := range outcomesOf(pair.Target, x, y) {
				allows := func(ours values) bool { return theirs&^ours == 0 || ours == poison && theirs != undefined }
				if !slices.ContainsFunc(allowed, allows) {
					return x, y, true
				}
			}
		}
	}
	return 0, 0, false
}

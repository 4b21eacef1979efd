package loopidiom

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// A linear is a function of an integer that is linear over bits, with xor as the sum, but for a constant.
type linear struct {
	// columns has what each bit of the input adds if it is set.
	columns  [64]uint64
	constant uint64
}

func (l *linear) apply(input uint64) uint64 {
	output := l.constant
	for ; input != 0; input &= input - 1 {
		output ^= l.columns[bits.TrailingZeros64(input)]
	}
	return output
}

// then returns the function that passes the output through another, which must be linear with no constant.
func (l *linear) then(outer func(uint64) uint64) *linear {
	both := &linear{constant: outer(l.constant)}
	for n, column := range l.columns {
		both.columns[n] = outer(column)
	}
	return both
}

func (l *linear) plus(other *linear) *linear {
	sum := &linear{constant: l.constant ^ other.constant}
	for n := range l.columns {
		sum.columns[n] = l.columns[n] ^ other.columns[n]
	}
	return sum
}

// varying returns the bits of the output that depend on the input.
func (l *linear) varying() (mask uint64) {
	for _, column := range l.columns {
		mask |= column
	}
	return mask
}

// repeated returns the function that applies this one some times.
func (l *linear) repeated(times int) *linear {
	all := l
	for range times - 1 {
		all = all.then(func(x uint64) uint64 { return l.apply(x) ^ l.constant })
		all.constant ^= l.constant
	}
	return all
}

// movesBits reports whether each bit of the input in a range only moves up by some places.
func (l *linear) movesBits(from, to, places int) bool {
	for n := from; n < to; n++ {
		if l.columns[n] != 1<<(n+places) {
			return false
		}
	}
	return true
}

// linearMaps has the values of a loop of one block as functions of its state. One that is not linear has nil.
type linearMaps struct {
	state *ir.Instr
	known map[*ir.Instr]*linear
}

func newLinearMaps(state *ir.Instr) linearMaps {
	identity := &linear{}
	for n := range state.Type().Bits() {
		identity.columns[n] = 1 << n
	}
	return linearMaps{state: state, known: map[*ir.Instr]*linear{state: identity}}
}

// of recurses at most as deep as the block is long.
func (m linearMaps) of(v ir.Value) *linear {
	if !v.Type().IsInt() || !known.IsTracked(v.Type()) {
		return nil
	}
	if constant, isConstant := v.(ir.ConstInt); isConstant {
		return &linear{constant: constant.Uint64()}
	}
	i, isInstr := v.(*ir.Instr)
	if !isInstr || i.Block() != m.state.Block() {
		return nil
	}
	if _, isSeen := m.known[i]; !isSeen && i.Op != ir.OpPhi {
		m.known[i] = m.derive(i)
	}
	return m.known[i]
}

func (m linearMaps) derive(i *ir.Instr) *linear {
	var operands []*linear
	for _, operand := range i.Operands() {
		l := m.of(operand)
		if l == nil {
			return nil
		}
		operands = append(operands, l)
	}
	mask := known.Any(i.Type()).Mask()
	switch i.Op {
	case ir.OpXor:
		return operands[0].plus(operands[1])
	case ir.OpZExt, ir.OpTrunc:
		return operands[0].then(func(x uint64) uint64 { return x & mask })
	case ir.OpAnd, ir.OpShl, ir.OpLShr:
		// The overflow of a signed state is a finding, which a table would hide.
		mayOverflow := i.Verbatim && i.Flags.Has(ir.NoSignedWrap) && i.Type() == m.state.Type()
		if operands[1].varying() != 0 || mayOverflow {
			return nil
		}
		return operands[0].then(func(x uint64) uint64 { return withConstant(i.Op, x, operands[1].constant) & mask })
	case ir.OpICmp:
		return bitTest(i, operands[0], operands[1])
	case ir.OpSelect:
		// If the two choices differ by a constant, the condition adds that to the second.
		difference := operands[1].plus(operands[2])
		if difference.varying() != 0 {
			return nil
		}
		return operands[0].then(func(bit uint64) uint64 { return bit * difference.constant }).plus(operands[2])
	case ir.OpSub:
		// The negative of one bit is a mask.
		if !ir.IsZero(i.Operand(0)) || operands[1].varying()|operands[1].constant != 1 {
			return nil
		}
		return operands[1].then(func(bit uint64) uint64 { return -bit & mask })
	}
	return nil
}

func withConstant(op ir.Opcode, x, constant uint64) uint64 {
	switch op {
	case ir.OpShl:
		return x << constant
	case ir.OpLShr:
		return x >> constant
	}
	return x & constant
}

// bitTest returns the outcome of a comparison that looks at one bit, or nil for any other.
func bitTest(cmp *ir.Instr, x, y *linear) *linear {
	t := cmp.Operand(0).Type()
	sign := uint64(1) << (t.Bits() - 1)
	bit := x.varying()
	switch {
	case y.varying() != 0:
		return nil
	case cmp.Pred == ir.IntSLT && y.constant == 0, cmp.Pred == ir.IntSGT && y.constant == sign|(sign-1):
		bit = sign
	case bits.OnesCount64(bit) != 1:
		return nil
	}
	outcomeFor := func(value uint64) bool {
		return known.Compare(cmp.Pred, ir.Int(t, int64(value)), ir.Int(t, int64(y.constant)))
	}
	ifClear, ifSet := outcomeFor(x.constant&^bit), outcomeFor(x.constant|bit)
	if ifClear == ifSet {
		return nil
	}
	outcome := x.then(func(value uint64) uint64 { return value & bit / bit })
	if ifClear {
		outcome.constant ^= 1
	}
	return outcome
}

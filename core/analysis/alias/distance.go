package alias

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// maxSteps bounds the way back through the getelementptrs of an address, and through the arithmetic of an index.
const maxSteps = 6

// A sum is a number of bytes: a constant and some terms. It wraps around as addresses do.
type sum struct {
	constant int64
	terms    []term
	// mayWrap says that the sum may differ from the one in unbounded integers.
	mayWrap bool
}

// A term is a multiple of an integer that has been widened to an index.
type term struct {
	value ir.Value
	// widening is OpSExt, OpZExt, or 0 if the value has the width of an index.
	widening ir.Opcode
	scale    int64
}

// byDistance compares two locations in one object, by subtracting the first address from the second.
func (a Analysis) byDistance(x, y Location) Answer {
	var distance sum
	xBase := a.addAddress(&distance, x.Pointer, -1)
	yBase := a.addAddress(&distance, y.Pointer, 1)
	if !a.Same(xBase, yBase) || x.Size == Anywhere || y.Size == Anywhere {
		return may(UnknownIndex)
	}
	width := min(a.layout.IndexBits(xBase.Type().AddrSpace()), 64)
	if period := distance.period(width); period != 0 {
		// The distance is this remainder and some multiple of the period.
		remainder := (distance.constant%period + period) % period
		if x.Size > 0 && y.Size > 0 && remainder >= x.Size && remainder <= period-y.Size {
			return no(Interleaved)
		}
		// An array in a struct lies past the members before it, at any index that is not negative.
		isPast := x.Size > 0 && distance.constant >= x.Size && distance.movesOnly(1)
		isBefore := y.Size > 0 && distance.constant <= -y.Size && distance.movesOnly(-1)
		if isPast || isBefore {
			return no(Apart)
		}
		return may(UnknownIndex)
	}
	offset := distance.constant << (64 - width) >> (64 - width) // sign-extended from the width of an index
	switch {
	case offset == 0:
		return Answer{Kind: Must, Reason: SameAddress}
	case x.Size > 0 && offset >= x.Size, y.Size > 0 && offset <= -y.Size:
		return no(Apart)
	}
	return Answer{Kind: Partial, Offset: offset, Reason: Overlap}
}

// movesOnly reports whether every term takes the sum in one direction from its constant, which is 1 or -1.
func (s *sum) movesOnly(direction int64) bool {
	if s.mayWrap {
		return false
	}
	for _, t := range s.terms {
		if t.scale == 0 {
			continue
		}
		if (t.scale > 0) != (direction > 0) {
			return false
		}
		if t.widening != ir.OpZExt && !(known.Query{}).Int(t.value).IsNonNegative() {
			return false
		}
	}
	return true
}

// period returns a number that divides every term, or 0 if all terms have cancelled.
func (s *sum) period(width int) (period int64) {
	for _, t := range s.terms {
		scale := t.scale
		isHuge := scale > maxSize || scale < -maxSize
		if scale != 0 && (s.mayWrap || isHuge) {
			scale = 1 << min(bits.TrailingZeros64(uint64(scale)), width-1, 32) // Only a power of two survives.
		}
		period = commonDivisor(period, scale)
	}
	return period
}

// commonDivisor is Euclid's algorithm. Its result is never negative.
func commonDivisor(x, y int64) int64 {
	for y != 0 {
		x, y = y, x%y
	}
	return max(x, -x)
}

// addAddress adds or subtracts the offsets that lead to an address, and returns the pointer that they start from.
func (a Analysis) addAddress(s *sum, address ir.Value, sign int64) ir.Value {
	width := a.layout.IndexBits(address.Type().AddrSpace())
	for range maxSteps {
		gep := pointer.OperationOf(address)
		if gep.Op == ir.OpBitCast && gep.Operand(0).Type().IsPointer() {
			address = gep.Operand(0)
			continue
		}
		if gep.Op != ir.OpGetElementPtr || pointer.IsScalable(gep.ElemType) || width > 64 {
			break
		}
		s.mayWrap = s.mayWrap || !gep.Flags.Has(ir.InBounds)
		pointer.EachIndex(a.layout, gep, func(index ir.Value, bytes uint64, isField, _ bool) {
			if isField {
				s.constant += sign * int64(bytes)
			} else {
				a.addIndex(s, index, sign*int64(bytes), width)
			}
		})
		address = gep.Operand(0)
	}
	return address
}

// addIndex adds a multiple of an index, less the constants that can be taken out of it.
func (a Analysis) addIndex(s *sum, index ir.Value, scale int64, width int) {
	if n, isConstant := index.(ir.ConstInt); isConstant {
		s.constant += scale * n.Int64()
		return
	}
	t := term{value: index, scale: scale}
	if index.Type().Bits() < width {
		t.widening = ir.OpSExt
	}
	s.mayWrap = s.mayWrap || index.Type().Bits() > width
	for steps := 0; steps < maxSteps && index.Type().Bits() <= width; steps++ {
		if !s.peel(&t) {
			break
		}
	}
	for n, other := range s.terms {
		if other.widening == t.widening && a.Same(other.value, t.value) {
			s.terms[n].scale += t.scale
			return
		}
	}
	s.terms = append(s.terms, t)
}

// peel takes the last operation out of a term, if that is a widening or is linear.
func (s *sum) peel(t *term) bool {
	i, isInstr := t.value.(*ir.Instr)
	switch {
	case !isInstr:
		return false
	case i.Op == ir.OpZExt, i.Op == ir.OpSExt && t.widening != ir.OpZExt:
		t.value = i.Operand(0)
		t.widening = i.Op
		return true
	case !i.Op.IsBinary() || !commutesWithWidening(i, t.widening):
		return false
	}
	operand, isConstant := i.Operand(1).(ir.ConstInt)
	if !isConstant {
		return false
	}
	n := operand.Int64()
	if t.widening == ir.OpZExt {
		n = int64(operand.Uint64())
	}
	switch {
	case i.Op == ir.OpAdd, i.Op == ir.OpOr && i.Flags.Has(ir.Disjoint):
		s.constant += t.scale * n
	case i.Op == ir.OpSub:
		s.constant -= t.scale * n
	case i.Op == ir.OpMul:
		t.scale *= n
	case i.Op == ir.OpShl && n >= 0 && n < int64(i.Type().Bits())-1:
		t.scale <<= n
	default:
		return false
	}
	// The sum is the true one only if the operation cannot wrap, and is too small to overflow our own arithmetic.
	isExact := t.widening != 0 || i.Flags.Has(ir.NoSignedWrap)
	isModest := max(n, -n) < 1<<15 && max(t.scale, -t.scale) < 1<<30 && t.scale != 0
	s.mayWrap = s.mayWrap || !isExact || !isModest
	t.value = i.Operand(0)
	return true
}

// commutesWithWidening reports whether an operation gives the same if its operands are widened first.
func commutesWithWidening(i *ir.Instr, widening ir.Opcode) bool {
	switch {
	case widening == 0 || i.Flags.Has(ir.Disjoint):
		return true
	case widening == ir.OpSExt:
		return i.Flags.Has(ir.NoSignedWrap)
	}
	return i.Flags.Has(ir.NoUnsignedWrap)
}

package bytecode

import "math/bits"

// An Operand is a word of which some bits are Unknown.
type Operand struct{ Value, Unknown uint64 }

// ones and zeros return the bits that are known to be so.
func (o Operand) ones() uint64  { return o.Value &^ o.Unknown }
func (o Operand) zeros() uint64 { return ^o.Value &^ o.Unknown }

// trailingZeros counts the low bits that are known to be 0.
func (o Operand) trailingZeros() int { return bits.TrailingZeros64(o.Value | o.Unknown) }

// Unknown returns which bits of the result depend on the unknown bits of x and y, which are B and C.
// For a branch it is those of its comparison. An instruction with only B must be given it twice.
//
// As in MemorySanitizer (Stepanov and Serebryany, CGO 2015), carries are not followed:
// an optimiser adds to a bit-field in place, whatever lies below it.
func (in *Instr) Unknown(x, y Operand) uint64 {
	either := x.Unknown | y.Unknown
	switch in.Op {
	case Move, Guard, Within:
		return x.Unknown
	case SExt:
		return uint64(in.Signed(x.Unknown)) & in.Imm
	case Add, Sub:
		return either & in.Imm
	case Mul:
		return (x.Unknown<<y.trailingZeros() | y.Unknown<<x.trailingZeros()) & in.Imm
	case And:
		return either &^ x.zeros() &^ y.zeros()
	case Or:
		return either &^ x.ones() &^ y.ones()
	case Xor:
		return either
	case Shl, LShr, AShr:
		return in.unknownShifted(x, y)
	case UDiv, URem, SDiv, SRem:
		return all(either != 0) & in.Imm
	case Equal, NotEqual, IfEqual, IfNotEqual:
		surelyDiffer := (x.Value^y.Value)&^either != 0
		return all(either != 0 && !surelyDiffer) & 1
	case Less, IfLess:
		return all(in.mayBeLess(x, y, false) && in.mayBeLess(y, x, true)) & 1
	case LessEqual, IfLessEqual:
		return all(in.mayBeLess(x, y, true) && in.mayBeLess(y, x, false)) & 1
	case Compare64, IfCompare64:
		return all(either != 0) & 1
	}
	return all(either != 0)
}

func (in *Instr) unknownShifted(x, y Operand) uint64 {
	distance := uint8(y.Value) & in.Size & 63
	switch {
	case y.Unknown != 0:
		return all(true)
	case in.Op == Shl:
		return x.Unknown << distance & in.Imm
	case in.Op == LShr:
		return x.Unknown >> distance
	}
	return uint64(in.Signed(x.Unknown)>>distance) & in.Imm
}

// mayBeLess compares the least that x can be with the most that y can be. With
// the sign bit flipped, which is Imm, signed integers are in the order of unsigned ones.
func (in *Instr) mayBeLess(x, y Operand, orEqual bool) bool {
	least := (x.Value ^ in.Imm) &^ x.Unknown
	most := (y.Value ^ in.Imm) | y.Unknown
	return least < most || orEqual && least == most
}

// all returns a word whose every bit is a condition.
func all(condition bool) uint64 {
	if condition {
		return ^uint64(0)
	}
	return 0
}

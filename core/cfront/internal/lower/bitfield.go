package lower

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// storageOf returns the integer that is loaded and stored to get at a bit-field.
func storageOf(f *types.Field) *ir.Type { return ir.IntType(int(8 * f.Storage)) }

// mask returns an integer with a run of bits set.
func mask(t *ir.Type, width, shift int64) ir.ConstInt {
	one := big.NewInt(1)
	limit := new(big.Int).Lsh(one, uint(width))
	ones := new(big.Int).Sub(limit, one)
	return ir.BigInt(t, new(big.Int).Lsh(ones, uint(shift)))
}

// loadBits returns the value of a bit-field, in its declared type.
func (l *Lowerer) loadBits(p place) ir.Value {
	f := p.bitField
	storage := l.loadAs(storageOf(f), p).Named("bf.load")
	bits := l.extract(storage, f.Shift, f, f.Name+".val")
	return l.resize(bits, l.Type(p.t), p.t.IsSigned())
}

// extract returns a field that starts at some bit of v, extended to v's width.
func (l *Lowerer) extract(v ir.Value, shift int64, f *types.Field, name string) ir.Value {
	t := v.Type()
	size := int64(t.Bits())
	if f.Type.IsSigned() {
		// The field's top bit becomes the sign, which the shift back copies.
		atTop := l.bitwise(ir.OpShl, v, ir.Int(t, size-shift-f.Width), "bf.shl")
		return l.bitwise(ir.OpAShr, atTop, ir.Int(t, size-f.Width), name)
	}
	if shift+f.Width == size {
		return l.bitwise(ir.OpLShr, v, ir.Int(t, shift), name)
	}
	atBottom := l.bitwise(ir.OpLShr, v, ir.Int(t, shift), "bf.shr")
	return l.bitwise(ir.OpAnd, atBottom, mask(t, f.Width, 0), name)
}

// storeBits writes a bit-field, and returns as much of v as fits. Like real hardware it reads
// and rewrites the neighbours that share the storage, so two threads that set two of them race.
func (l *Lowerer) storeBits(p place, v ir.Value) ir.Value {
	f := p.bitField
	t := storageOf(f)
	bits := l.resize(v, t, false)
	if f.Width < 8*f.Storage {
		others := ir.BigInt(t, new(big.Int).Not(mask(t, f.Width, f.Shift).Unsigned()))
		kept := l.bitwise(ir.OpAnd, l.loadAs(t, p).Named("bf.load"), others, "bf.others")
		bits = l.bitwise(ir.OpAnd, bits, mask(t, f.Width, 0), "bf.bits")
		bits = l.bitwise(ir.OpShl, bits, ir.Int(t, f.Shift), "bf.shl")
		bits = l.bitwise(ir.OpOr, kept, bits, "bf.set")
	}
	l.storeAs(bits, p)
	return l.extract(v, 0, f, f.Name+".val")
}

// bitwise makes a shift, an and or an or, unless the result is plain without one.
func (l *Lowerer) bitwise(op ir.Opcode, x, y ir.Value, name string) ir.Value {
	a, isConstant := x.(ir.ConstInt)
	b, alsoConstant := y.(ir.ConstInt)
	n := new(big.Int)
	switch {
	case ir.IsZero(y) && op != ir.OpAnd:
		return x
	case !isConstant || !alsoConstant || op == ir.OpOr:
		return l.optional(l.Binary(op, x, y).Named(name))
	case op == ir.OpAnd:
		n.And(a.Unsigned(), b.Unsigned())
	case op == ir.OpShl:
		n.Lsh(a.Unsigned(), uint(b.Uint64()))
	case op == ir.OpLShr:
		n.Rsh(a.Unsigned(), uint(b.Uint64()))
	default:
		n.Rsh(a.Signed(), uint(b.Uint64()))
	}
	return ir.BigInt(x.Type(), n)
}

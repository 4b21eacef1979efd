package lower

import (
	"math/big"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// load returns the value at a place. That of a record is an address that is aligned, and plain to read.
func (l *Lowerer) load(p place) ir.Value {
	defer l.at(l.at(p.at))
	switch t := p.t; {
	case t.IsVoid():
		return nil
	case t.IsArray() || t.IsFunc():
		return p.address
	case p.bitField != nil:
		return l.loadBits(p)
	case t.Has(types.Atomic):
		return l.atomicLoad(p, ir.SeqCst)
	case t.IsComplex():
		return l.pair(l.load(l.complexPart(p, false)), l.load(l.complexPart(p, true)))
	case !t.IsRecord():
		return l.loadAs(l.Type(t), p)
	case t.Has(types.Volatile) || p.align < t.Align():
		plain := l.temporary(t)
		l.copy(plain, p)
		return plain.address
	}
	return p.address
}

// store puts a value at a place, and returns the value that it then has.
func (l *Lowerer) store(p place, v ir.Value) ir.Value {
	defer l.at(l.at(p.at))
	switch t := p.t; {
	case p.bitField != nil:
		return l.storeBits(p, v)
	case t.IsAggregate() && !t.Has(types.Atomic), t.IsArray():
		l.copy(p, natural(v, t.Unqualified(), ""))
	case t.Has(types.Atomic):
		l.atomicStore(p, v, ir.SeqCst)
	case t.IsComplex():
		re, im := l.parts(v)
		l.store(l.complexPart(p, false), re)
		l.store(l.complexPart(p, true), im)
	default:
		l.storeAs(v, p)
	}
	return v
}

// Assign stores a value of its type in an lvalue.
func (l *Lowerer) Assign(lvalue ast.Expr, v ir.Value) { l.store(l.place(lvalue), v) }

// access gives a load, a store or an atomic update what is known of its place.
func access(i *ir.Instr, p place) *ir.Instr {
	if i.Align = uint64(p.align); p.t.Has(types.Volatile) {
		i.With(ir.Volatile)
	}
	return i
}

func (l *Lowerer) loadAs(t *ir.Type, p place) *ir.Instr {
	return access(l.Load(t, p.address), p).Named(suffixed(p.name, ".val"))
}

func (l *Lowerer) storeAs(v ir.Value, p place) *ir.Instr { return access(l.Store(v, p.address), p) }

// copy copies an object to one of the same type.
func (l *Lowerer) copy(to, from place) {
	if size := from.t.Size(); size > 0 {
		isVolatile := ir.Bool(to.t.Has(types.Volatile) || from.t.Has(types.Volatile))
		call := l.callIntrinsic("llvm.memcpy", []*ir.Type{ir.Ptr, ir.Ptr, ir.I64}, to.address, from.address, i64(size), isVolatile)
		call.Call.Attrs.Params = []ir.AttrSet{alignAttr(to), alignAttr(from)}
	}
}

// clear sets every byte of an object to zero.
func (l *Lowerer) clear(p place) {
	if size := l.SizeOf(p.t); size != i64(0) {
		call := l.callIntrinsic("llvm.memset", []*ir.Type{ir.Ptr, ir.I64}, p.address, ir.Zero(ir.I8), size, ir.Bool(p.t.Has(types.Volatile)))
		call.Call.Attrs.Params = []ir.AttrSet{alignAttr(p)}
	}
}

func alignAttr(p place) ir.AttrSet { return ir.AttrSet{{Kind: ir.AttrAlign, Int: uint64(p.align)}} }

func storageOf(f *types.Field) *ir.Type { return ir.IntType(int(8 * f.Storage)) }

// mask returns an integer with a run of bits set.
func mask(t *ir.Type, width, shift int64) ir.ConstInt {
	one := big.NewInt(1)
	bits := new(big.Int).Lsh(one, uint(width))
	return ir.BigInt(t, bits.Lsh(bits.Sub(bits, one), uint(shift)))
}

func (l *Lowerer) loadBits(p place) ir.Value {
	f := p.bitField
	bits := l.extract(l.loadAs(storageOf(f), p).Named("bf.load"), f.Shift, f, f.Name+".val")
	return l.resize(bits, l.Type(p.t), p.t.IsSigned())
}

// extract returns a field that starts at some bit of v, extended to v's width.
func (l *Lowerer) extract(v ir.Value, shift int64, f *types.Field, name string) ir.Value {
	t := v.Type()
	size := int64(t.Bits())
	if f.Type.IsSigned() {
		return l.bitwise(ir.OpAShr, l.bitwise(ir.OpShl, v, ir.Int(t, size-shift-f.Width), "bf.shl"), ir.Int(t, size-f.Width), name)
	}
	if shift+f.Width == size {
		return l.bitwise(ir.OpLShr, v, ir.Int(t, shift), name)
	}
	return l.bitwise(ir.OpAnd, l.bitwise(ir.OpLShr, v, ir.Int(t, shift), "bf.shr"), mask(t, f.Width, 0), name)
}

func (l *Lowerer) storeBits(p place, v ir.Value) ir.Value {
	f := p.bitField
	t := storageOf(f)
	bits := l.resize(v, t, false)
	if f.Width < 8*f.Storage {
		others := ir.BigInt(t, new(big.Int).Not(mask(t, f.Width, f.Shift).Unsigned()))
		kept := l.bitwise(ir.OpAnd, l.loadAs(t, p).Named("bf.load"), others, "bf.others")
		bits = l.bitwise(ir.OpShl, l.bitwise(ir.OpAnd, bits, mask(t, f.Width, 0), "bf.bits"), ir.Int(t, f.Shift), "bf.shl")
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

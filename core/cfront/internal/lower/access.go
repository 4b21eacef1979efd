package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// This file reads and writes places. The type of a place decides how: a scalar by a load or a store,
// a record by a copy, and an _Atomic object as atomic.go says.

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
	case p.selection != nil:
		return l.pick(l.load(p.selection.vector), p.selection)
	case t.Has(types.Atomic):
		return l.atomicLoad(p, ir.SeqCst)
	case t.IsComplex():
		return l.pair(l.load(l.complexPart(p, false)), l.load(l.complexPart(p, true)))
	case t.IsBool() && l.MarksBools:
		loaded := l.loadAs(l.Type(t), p)
		loaded.Metadata.Set("range", ir.Tuple(ir.NewMDValue(ir.Int(ir.I8, 0)), ir.NewMDValue(ir.Int(ir.I8, 2))))
		return loaded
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
	case p.selection != nil:
		l.storeLanes(p.selection, v)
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

// access gives a load, a store or an atomic update what is known of its place.
func access(i *ir.Instr, p place) *ir.Instr {
	i.Align = uint64(p.align)
	if p.t.Has(types.Volatile) {
		i.With(ir.Volatile)
	}
	return i
}

// loadAs reads the bytes at a place as an IR type, whatever its C type is.
func (l *Lowerer) loadAs(t *ir.Type, p place) *ir.Instr {
	return access(l.Load(t, p.address), p).Named(suffixed(p.name, ".val"))
}

// storeAs writes the bytes of a value at a place, whatever its C type is.
func (l *Lowerer) storeAs(v ir.Value, p place) *ir.Instr { return access(l.Store(v, p.address), p) }

// copy copies an object to one of the same type.
func (l *Lowerer) copy(to, from place) {
	size := from.t.Size()
	if size == 0 {
		return
	}
	isVolatile := ir.Bool(to.t.Has(types.Volatile) || from.t.Has(types.Volatile))
	overloads := []*ir.Type{to.address.Type(), from.address.Type(), ir.I64}
	call := l.callIntrinsic("llvm.memcpy", overloads, to.address, from.address, i64(size), isVolatile)
	call.Call.Attrs.Params = []ir.AttrSet{alignAttr(to), alignAttr(from)}
}

// clear sets every byte of an object to zero.
func (l *Lowerer) clear(p place) {
	size := l.SizeOf(p.t)
	if size == i64(0) {
		return
	}
	isVolatile := ir.Bool(p.t.Has(types.Volatile))
	call := l.callIntrinsic("llvm.memset", []*ir.Type{ir.Ptr, ir.I64}, p.address, ir.Zero(ir.I8), size, isVolatile)
	call.Call.Attrs.Params = []ir.AttrSet{alignAttr(p)}
}

func alignAttr(p place) ir.AttrSet { return ir.AttrSet{{Kind: ir.AttrAlign, Int: uint64(p.align)}} }

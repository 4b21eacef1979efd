package sroa

import (
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
)

// An access is a slice that is being rewritten.
type access struct {
	*replacement
	*reshape.Builder
	use slice
}

// read returns some bytes of a piece as a type.
func (a access) read(p *piece, part span, t *ir.Type) ir.Value {
	if !a.movesValue(p, a.use) {
		return a.loadFrom(a.Offset(p.alloca, part.start-p.start), t, p.alignAt(part))
	}
	var v ir.Value = a.loadFrom(p.alloca, p.typ, p.alloca.Align)
	switch {
	case part == p.span:
	case p.form == asLanes:
		lane := int64(a.layout.StoreSize(p.typ.Elem()))
		v = a.Lanes(v, (part.start-p.start)/lane, part.size()/lane)
	default:
		v = a.Extract(a.Convert(v, reshape.Int(p.size())), part.start-p.start, reshape.Int(part.size()))
	}
	return a.Convert(v, t)
}

// write puts a value in some bytes of a piece.
func (a access) write(p *piece, part span, v ir.Value) {
	if !a.movesValue(p, a.use) {
		a.storeTo(a.Offset(p.alloca, part.start-p.start), v, p.alignAt(part))
		return
	}
	if p.form == asInteger && known.Undefined(v) != nil && p.mayShedPoison() {
		v = a.Located(a.Unary(ir.OpFreeze, v))
	}
	switch {
	case part == p.span:
	case p.form == asLanes:
		lane := int64(a.layout.StoreSize(p.typ.Elem()))
		v = a.Convert(v, lanesType(p.typ, part.size()/lane))
		v = a.WithLanes(a.loadFrom(p.alloca, p.typ, p.alloca.Align), (part.start-p.start)/lane, v)
	default:
		old := a.Convert(a.loadFrom(p.alloca, p.typ, p.alloca.Align), reshape.Int(p.size()))
		v = a.Deposit(old, part.start-p.start, v)
	}
	a.storeTo(p.alloca, a.Convert(v, p.typ), p.alloca.Align)
}

// mayShedPoison reports whether a load might not see poison that was once stored in a piece, because it reads other
// bytes or because those were overwritten. In one integer the poison would spread and stay, so it must be frozen.
func (p *piece) mayShedPoison() bool {
	writesPart, readsPart, overwrites := false, false, false
	written := p.start // Slices are in order, so this is the furthest end of a write so far.
	for _, use := range p.slices {
		part := use.clippedTo(p.span)
		if use.user.Op == ir.OpLoad || use.copiesOut() {
			readsPart = readsPart || part != p.span || use.user.Call != nil
			continue
		}
		writesPart = writesPart || part != p.span
		overwrites = overwrites || part.start < written || use.user.Block() != p.alloca.Block()
		written = max(written, part.end)
	}
	return writesPart && (readsPart || overwrites)
}

func (p *piece) alignAt(part span) uint64 { return reshape.AlignAt(p.alloca.Align, part.start-p.start) }

func (a access) loadFrom(address ir.Value, t *ir.Type, align uint64) *ir.Instr {
	load := a.Located(a.Load(t, address))
	load.Align = align
	return load
}

func (a access) storeTo(address, v ir.Value, align uint64) {
	a.Located(a.Store(v, address)).Align = align
}

// load returns the value of a load, which is put together from integers if it spans several pieces.
func (a access) load(pieces []*piece) ir.Value {
	t := a.use.user.Type()
	if len(pieces) == 1 {
		return a.read(pieces[0], a.use.span, t)
	}
	var whole ir.Value = ir.Undef(t)
	for _, p := range pieces {
		part := a.use.clippedTo(p.span)
		whole = a.Deposit(whole, part.start-a.use.start, a.read(p, part, reshape.Int(part.size())))
	}
	return whole
}

// store writes the value of a store, which is taken apart as an integer if it spans several pieces.
func (a access) store(pieces []*piece) {
	v := a.use.user.Operand(0)
	if len(pieces) == 1 {
		a.write(pieces[0], a.use.span, v)
		return
	}
	for _, p := range pieces {
		part := a.use.clippedTo(p.span)
		a.write(p, part, a.Extract(v, part.start-a.use.start, reshape.Int(part.size())))
	}
}

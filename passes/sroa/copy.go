package sroa

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
)

// fill rewrites a memset.
func (a access) fill(pieces []*piece) {
	for _, p := range pieces {
		part := a.use.clippedTo(p.span)
		if a.movesValue(p, a.use) {
			a.write(p, part, a.Repeat(a.use.user.Arg(1), part.size()))
		} else {
			a.narrowed(p, part)
		}
	}
}

// copy rewrites a memcpy or a memmove, whose other end is not in this alloca.
func (a access) copy(pieces []*piece) {
	call := a.use.user
	isInward := a.use.operand == destinationOperand
	otherArg := 0 // the destination
	if isInward {
		otherArg = 1 // the source
	}
	other := call.Arg(otherArg)
	otherAlign, _ := effect.ArgAttr(call, otherArg, ir.AttrAlign)
	a.queue(pointer.Base(other))
	for _, p := range pieces {
		part := a.use.clippedTo(p.span)
		there := a.Offset(other, part.start-a.use.start)
		align := reshape.AlignAt(otherAlign.Int, part.start-a.use.start)
		switch {
		case !a.movesValue(p, a.use):
			setAddress(a.narrowed(p, part), otherArg, there, align)
		case isInward:
			a.write(p, part, a.loadFrom(there, a.copiedType(p, part), align))
		default:
			a.storeTo(there, a.read(p, part, a.copiedType(p, part)), align)
		}
	}
}

// copiedType returns the type in which some bytes of a piece are copied.
func (a access) copiedType(p *piece, part span) *ir.Type {
	switch {
	case part == p.span:
		return p.typ
	case p.form == asLanes:
		return lanesType(p.typ, part.size()/int64(a.layout.StoreSize(p.typ.Elem())))
	}
	return reshape.Int(part.size())
}

// narrowed makes a copy of a memset, a memcpy or a memmove for some bytes of a piece.
func (a access) narrowed(p *piece, part span) *ir.Instr {
	original := a.use.user
	address := a.Offset(p.alloca, part.start-p.start)
	if wanted := original.Operand(a.use.operand).Type(); wanted != address.Type() {
		address = a.Located(a.Cast(ir.OpAddrSpaceCast, address, wanted))
	}
	call := original.Clone()
	call.Verbatim = false
	call.Metadata = nil
	call.Call.Attrs = ir.AttrList{Fn: original.Call.Attrs.Fn}
	setAddress(call, a.use.operand-1, address, p.alignAt(part))
	call.SetOperand(lengthOperand, ir.Int(original.Arg(2).Type(), part.size()))
	return a.Located(a.Insert(call))
}

// setAddress gives a call a pointer as an argument, with no promise but its alignment.
func setAddress(call *ir.Instr, arg int, address ir.Value, align uint64) {
	call.SetOperand(arg+1, address)
	call.Call.Attrs.SetParam(arg, ir.AttrSet{{Kind: ir.AttrAlign, Int: align}})
}

// isElsewhere reports whether i is a plain load or store that does not touch the alloca.
func (s *survey) isElsewhere(i *ir.Instr, op ir.Opcode) bool {
	return i.Op == op && effect.IsPlain(i) && s.sliceCount[i] == 0 && len(s.choices) == 0 &&
		pointer.Base(i.Address()) != s.alloca
}

// isCopyOut reports whether i loads an integer only to store it elsewhere.
func (s *survey) isCopyOut(i *ir.Instr) bool {
	return i.Op == ir.OpLoad && !slices.ContainsFunc(usersOf(i), func(user *ir.Instr) bool {
		return !s.isElsewhere(user, ir.OpStore)
	})
}

// isCopyIn reports whether i stores an integer that was loaded elsewhere just for that.
func (s *survey) isCopyIn(i *ir.Instr) bool {
	load, isInstr := i.Operand(0).(*ir.Instr)
	return i.Op == ir.OpStore && isInstr && s.isElsewhere(load, ir.OpLoad) && len(usersOf(load)) == 1
}

// copyOut cuts the stores of a load as the load is cut, so that the pieces need not be put together.
func (a access) copyOut(pieces []*piece) {
	stores := usersOf(a.use.user)
	for _, p := range pieces {
		part := a.use.clippedTo(p.span)
		offset := part.start - a.use.start
		v := a.read(p, part, reshape.Int(part.size()))
		for _, store := range stores {
			there := a.before(store)
			there.storeTo(there.Offset(store.Address(), offset), v, reshape.AlignAt(store.Align, offset))
		}
	}
	for _, store := range stores {
		a.queue(pointer.Base(store.Address()))
		store.Erase()
	}
}

// copyIn cuts the load of a store as the store is cut, and erases both.
func (a access) copyIn(pieces []*piece) {
	load := a.use.user.Operand(0).(*ir.Instr)
	there := a.before(load)
	for _, p := range pieces {
		part := a.use.clippedTo(p.span)
		offset := part.start - a.use.start
		address := there.Offset(load.Address(), offset)
		a.write(p, part, there.loadFrom(address, reshape.Int(part.size()), reshape.AlignAt(load.Align, offset)))
	}
	a.queue(pointer.Base(load.Address()))
	a.use.user.Erase()
	load.Erase()
}

// before returns the access with a builder that inserts before another instruction.
func (a access) before(i *ir.Instr) access {
	a.Builder = reshape.NewBuilder(ir.Before(i), i)
	return a
}

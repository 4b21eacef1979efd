package sroa

import (
	"slices"
	"strconv"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
	"github.com/heddle-ir/heddle/passes/mem2reg"
)

// rewrite gives each piece an alloca, and makes every access use those.
func (r *replacement) rewrite(s *survey, pieces []*piece) {
	if pieces == nil && len(s.slices) > 0 || r.isSettled(s, pieces) {
		return
	}
	r.changed = true
	r.remarkOnCut(s, pieces)
	for n, p := range pieces {
		r.allocate(s, p, n)
	}
	for _, use := range s.slices {
		r.rewriteUse(s, use, overlapping(pieces, use.span))
	}
	// A piece that stays in memory keeps the life that the whole had.
	for _, marker := range s.markers {
		for _, p := range pieces {
			if !r.isPromotable(p) {
				own := marker.Clone()
				own.SetOperand(1, p.alloca)
				marker.Block().Insert(own, marker)
			}
		}
	}
	for _, i := range slices.Concat(s.markers, s.idle, s.addresses) {
		i.Erase()
	}
	r.fragments.note(s, pieces)
	s.alloca.Erase()
}

// isSettled reports whether rewriting would leave an alloca as good as it is.
func (r *replacement) isSettled(s *survey, pieces []*piece) bool {
	if len(pieces) != 1 {
		return false
	}
	p := pieces[0]
	if p.typ == s.alloca.ElemType && mem2reg.CanPromote(s.alloca) {
		return true
	}
	isWhole := p.start == 0 && (p.end == s.size || p.typ == s.alloca.ElemType)
	return isWhole && !r.isPromotable(p)
}

// isPromotable reports whether every access of a piece can be made a load or a store of its type.
func (r *replacement) isPromotable(p *piece) bool {
	return p.form != inMemory || !slices.ContainsFunc(p.slices, func(use slice) bool { return !r.movesValue(p, use) })
}

// movesValue reports whether an access can take its part of a piece from a value of the piece's type.
func (r *replacement) movesValue(p *piece, use slice) bool {
	switch moved := p.movedType(use); {
	case p.form != inMemory:
		return true
	case use.isPinned || use.clippedTo(p.span) != p.span:
		return false
	case moved != nil:
		return reshape.CanConvert(r.layout, moved, p.typ) && r.keepsPoisonApart(moved, p.typ)
	case effect.IsIntrinsic(use.user, "memset"):
		return p.size() <= maxRegister && reshape.CanConvert(r.layout, reshape.Int(p.size()), p.typ)
	}
	return r.isDense(p.typ) && !p.isRelay
}

func (r *replacement) remarkOnCut(s *survey, pieces []*piece) {
	at := s.alloca.Range.Or(r.f.Range)
	switch len(pieces) {
	case 0:
		r.Remarkf(at, "%s is removed: nothing reads or writes it", s.alloca)
	case 1:
		r.Remarkf(at, "%s becomes one %s, which holds all the bytes that are accessed", s.alloca, pieces[0].typ)
	default:
		r.Remarkf(at, "%s is cut into %d pieces: each access is at a constant offset", s.alloca, len(pieces))
	}
}

// allocate makes the alloca of piece n, and queues it: once copies have become loads and stores, it may be cut again.
func (r *replacement) allocate(s *survey, p *piece, n int) {
	b := ir.Builder{Point: ir.Before(s.alloca), Range: s.alloca.Range}
	p.alloca = b.Alloca(p.typ, nil)
	p.alloca.SetType(s.alloca.Type())
	p.alloca.Align = reshape.AlignAt(s.alloca.Align, p.start)
	if name := s.alloca.Name(); name != "" {
		p.alloca.SetName(name + ".sroa." + strconv.Itoa(n))
	}
	if p.size() == s.size {
		p.alloca.Declared = s.alloca.Declared
	}
	r.cuts[p.alloca] = r.cuts[s.alloca] + 1
	r.queue(p.alloca)
}

// rewriteUse makes the instruction of a slice use the pieces that it overlaps.
func (r *replacement) rewriteUse(s *survey, use slice, pieces []*piece) {
	user := use.user
	if use.isPinned || user.Call == nil && len(pieces) == 1 && r.needsOnlyAddress(pieces[0], use) {
		r.redirect(use, pieces[0])
		return
	}
	a := access{replacement: r, Builder: reshape.NewBuilder(ir.Before(user), user), use: use}
	switch {
	case len(pieces) > 1 && s.isCopyOut(user):
		a.copyOut(pieces)
	case len(pieces) > 1 && s.isCopyIn(user):
		a.copyIn(pieces)
		return // That has erased the store.
	case user.Op == ir.OpLoad:
		ir.ReplaceAllUses(user, a.load(pieces))
	case user.Op == ir.OpStore:
		a.store(pieces)
	case effect.IsIntrinsic(user, "memset"):
		a.fill(pieces)
	default:
		a.copy(pieces)
	}
	user.Erase()
}

// needsOnlyAddress reports whether a load or a store needs nothing but a new address.
func (r *replacement) needsOnlyAddress(p *piece, use slice) bool {
	return use.user.AccessType() == p.typ && p.form != asInteger || !r.movesValue(p, use)
}

// redirect gives an instruction its address in a piece.
func (r *replacement) redirect(use slice, p *piece) {
	user := use.user
	at := ir.Before(user)
	if user.Op == ir.OpPhi {
		at = ir.After(p.alloca)
	}
	b := reshape.NewBuilder(at, user)
	address := b.Offset(p.alloca, use.start-p.start)
	isFreeToMove := user.Address() != nil && !use.isPinned
	if wanted := user.Operand(use.operand).Type(); wanted != address.Type() && !isFreeToMove {
		address = b.Located(b.Cast(ir.OpAddrSpaceCast, address, wanted))
	}
	if user.Op == ir.OpPhi {
		// All the entries for one block must agree.
		old := user.Operand(use.operand)
		for n := 0; n < user.NumOperands(); n += 2 {
			if user.Operand(n) == old {
				user.SetOperand(n, address)
			}
		}
	}
	user.SetOperand(use.operand, address)
	limitAlignment(use, p.alignAt(use.span))
}

// limitAlignment makes the accesses of a slice claim no more alignment than its piece can give.
func limitAlignment(use slice, align uint64) {
	switch user := use.user; {
	case user.Call != nil:
		setAddress(user, use.operand-1, user.Operand(use.operand), align)
	case user.Address() != nil:
		user.Align = min(user.Align, align)
	default:
		accesses, _ := accessesThrough(user)
		for _, access := range accesses {
			access.Align = min(access.Align, align)
		}
	}
}

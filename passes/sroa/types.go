package sroa

import (
	"cmp"
	"slices"
	"sort"

	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/reshape"
)

// movedType returns the type of what a load or a store moves to or from a piece, or nil for another instruction.
func (p *piece) movedType(use slice) *ir.Type {
	if part := use.clippedTo(p.span); part != use.span && use.user.Call == nil {
		return reshape.Int(part.size())
	}
	return use.user.AccessType()
}

// chooseType gives a piece its type and its form: a vector if one serves all its accesses, and else its natural type.
func (r *replacement) chooseType(p *piece, whole *ir.Type) {
	var exact []*ir.Type // of the loads and stores of just this piece
	for _, use := range p.slices {
		if t := use.user.AccessType(); t != nil && use.span == p.span && !slices.Contains(exact, t) {
			exact = append(exact, t)
		}
	}
	p.isRelay = slices.ContainsFunc(p.slices, slice.copiesIn) && slices.ContainsFunc(p.slices, p.mayRelay)
	for _, t := range r.vectorsFor(p, exact) {
		if r.fitsLanes(p, t) {
			p.typ = t
			p.form = asLanes
			return
		}
	}
	p.typ = r.naturalType(p, exact, whole)
	if r.fitsLanes(p, p.typ) {
		p.form = asLanes
	} else if r.fitsInteger(p) {
		p.form = asInteger
	}
}

// maxDistance bounds the search from a copy back to the store that it copies.
const maxDistance = 64

// mayRelay reports whether a slice copies a piece out, unless it plainly copies what a store has just put there.
func (p *piece) mayRelay(use slice) bool {
	if !use.copiesOut() {
		return false
	}
	i := use.user.Prev()
	for n := 0; n < maxDistance && len(p.slices) < maxDistance && i != nil && i.Call == nil; n++ {
		coversPiece := func(s slice) bool { return s.user == i && s.span == p.span }
		if i.Op == ir.OpStore && slices.ContainsFunc(p.slices, coversPiece) {
			return false
		}
		i = i.Prev()
	}
	return true
}

// vectorsFor returns the vector types to try for a piece that is loaded or stored as a vector: those, and the ones
// whose lanes are the other scalars that are moved. If they differ in their lanes, they are tried as integers.
func (r *replacement) vectorsFor(p *piece, exact []*ir.Type) (vectors []*ir.Type) {
	if !slices.ContainsFunc(exact, (*ir.Type).IsVector) {
		return nil
	}
	var lanes []*ir.Type
	for _, use := range p.slices {
		t := use.user.AccessType()
		isLane := t != nil && (t.IsVector() || use.span != p.span) && r.isDense(t.Scalar())
		if isLane && !slices.Contains(lanes, t.Scalar()) {
			lanes = append(lanes, t.Scalar())
		}
	}
	slices.SortStableFunc(lanes, func(a, b *ir.Type) int {
		return cmp.Compare(r.layout.BitSize(b), r.layout.BitSize(a))
	})
	for _, lane := range lanes {
		size := int64(r.layout.StoreSize(lane))
		if len(lanes) > 1 && !lane.IsPointer() {
			lane = reshape.Int(size)
		}
		if p.size()%size == 0 {
			vectors = append(vectors, ir.VectorType(uint64(p.size()/size), lane))
		}
	}
	return vectors
}

// naturalType prefers the type that the accesses agree on, then the one that the source gave these bytes.
func (r *replacement) naturalType(p *piece, exact []*ir.Type, whole *ir.Type) *ir.Type {
	if len(exact) == 1 {
		return exact[0]
	}
	// A pointer that passed through an integer would lose sight of its object.
	for _, isWanted := range []func(*ir.Type) bool{(*ir.Type).IsPointer, (*ir.Type).IsInt} {
		if n := slices.IndexFunc(exact, isWanted); n >= 0 && r.isDense(exact[n]) {
			return exact[n]
		}
	}
	declared := r.typeAt(whole, p.span)
	isBytes := declared == nil || declared.Kind() == ir.ArrayKind && declared.Elem().IsInt()
	switch {
	case len(exact) > 0 && (isBytes || declared.IsAggregate()):
		return exact[0]
	case isBytes && reshape.IsNative(r.layout, p.size()):
		return reshape.Int(p.size())
	case declared == nil:
		return ir.ArrayType(uint64(p.size()), ir.I8)
	}
	return declared
}

// typeAt returns the innermost member of a type, or the run of its elements, that has just some bytes, or nil.
func (r *replacement) typeAt(t *ir.Type, bytes span) (found *ir.Type) {
	for {
		if bytes.start == 0 && bytes.end == int64(r.layout.Size(t)) {
			found = t
		}
		if !t.IsAggregate() && !t.IsVector() || t.Len() == 0 {
			return found
		}
		inner, start := r.memberAt(t, bytes.start)
		size := int64(r.layout.Size(inner))
		bytes = span{start: bytes.start - start, end: bytes.end - start}
		isRun := t.Kind() != ir.StructKind && size > 0 && bytes.start == 0 && bytes.end%size == 0
		switch {
		case t.IsVector() && found != nil:
			return found
		case bytes.end <= size:
			t = inner
		case isRun && found == nil:
			return ir.ArrayType(uint64(bytes.end/size), inner)
		default:
			return found
		}
	}
}

// memberAt returns the last member of a type that starts at or before an offset, and where it starts.
func (r *replacement) memberAt(t *ir.Type, offset int64) (member *ir.Type, start int64) {
	if t.Kind() != ir.StructKind {
		return t.Elem(), offset - offset%max(int64(r.layout.Size(t.Elem())), 1)
	}
	n := sort.Search(len(t.Fields()), func(n int) bool { return int64(r.layout.FieldOffset(t, n)) > offset }) - 1
	return t.Fields()[n], int64(r.layout.FieldOffset(t, n))
}

// isDense reports whether a type fits a register, and a value of it has every bit of its bytes.
func (r *replacement) isDense(t *ir.Type) bool {
	return reshape.IsSingle(t) && !pointer.IsScalable(t) && r.layout.BitSize(t) == 8*r.layout.StoreSize(t)
}

// fitsLanes reports whether a type is a vector, and every access of a piece is of whole lanes of it.
func (r *replacement) fitsLanes(p *piece, t *ir.Type) bool {
	if p.isRelay || !t.IsVector() || !r.isDense(t.Elem()) {
		return false
	}
	if p.size() > maxRegister || int64(r.layout.StoreSize(t)) != p.size() {
		return false
	}
	lane := int64(r.layout.StoreSize(t.Elem()))
	for _, use := range p.slices {
		part := use.clippedTo(p.span)
		if use.isPinned || (part.start-p.start)%lane != 0 || part.size()%lane != 0 {
			return false
		}
		lanes := lanesType(t, part.size()/lane)
		moved := cmp.Or(p.movedType(use), reshape.Int(part.size()))
		if !reshape.CanConvert(r.layout, moved, lanes) || !r.keepsPoisonApart(moved, lanes) {
			return false
		}
	}
	return true
}

// keepsPoisonApart reports whether no lane of a vector that is moved would share a lane of the piece with another.
func (r *replacement) keepsPoisonApart(moved, lanes *ir.Type) bool {
	return !moved.IsVector() || r.layout.BitSize(moved.Elem())%r.layout.BitSize(lanes.Scalar()) == 0
}

// lanesType returns the type of some neighbouring lanes of a vector.
func lanesType(vector *ir.Type, count int64) *ir.Type {
	if count == 1 && vector.Len() > 1 {
		return vector.Elem()
	}
	return ir.VectorType(uint64(count), vector.Elem())
}

// fitsInteger reports whether a piece is accessed both whole and in parts, and all the parts are integers.
func (r *replacement) fitsInteger(p *piece) bool {
	if p.size() > maxRegister || !r.isDense(p.typ) || !reshape.CanConvert(r.layout, p.typ, reshape.Int(p.size())) {
		return false
	}
	hasWhole, hasPart := false, false
	for _, use := range p.slices {
		moved := p.movedType(use)
		isWhole := use.clippedTo(p.span) == p.span
		switch {
		case use.isPinned, use.copiesIn(), moved != nil && (!r.isDense(moved) || moved.IsVector()):
			return false
		case isWhole && moved != nil && !reshape.CanConvert(r.layout, moved, p.typ):
			return false
		case !isWhole && moved != nil && !moved.IsInt():
			return false
		}
		hasWhole = hasWhole || isWhole && moved != nil
		hasPart = hasPart || !isWhole
	}
	return hasWhole && hasPart
}

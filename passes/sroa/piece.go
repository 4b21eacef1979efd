package sroa

import (
	"cmp"
	"slices"
	"sort"

	"github.com/heddle-ir/heddle/core/ir"
)

// A piece is some bytes of an alloca that become a variable of their own.
type piece struct {
	span
	// slices are those that overlap it.
	slices []slice
	typ    *ir.Type
	form   form
	// isRelay says that bytes may be copied in and out again. They must then stay bytes: a value of any type could
	// lose the provenance of a pointer among them, or spread the poison of one to the others.
	isRelay bool
	// alloca is made when the accesses are rewritten.
	alloca *ir.Instr
}

// A form says how a part of a piece is read and written.
type form uint8

const (
	inMemory  form = iota // through its address
	asLanes               // by extractelement, insertelement and shuffles
	asInteger             // by shifts and masks
)

const (
	// maxGrowth bounds how many accesses one may become, on average, after the first freeAccesses.
	maxGrowth    = 16
	freeAccesses = 4096
	// maxRegister is the most bytes that a piece may have if its parts are accessed in a register.
	maxRegister = 256
)

// cut returns the pieces of an alloca in order, or nil if they would take too many instructions. Bytes that nothing
// touches are in no piece.
func (r *replacement) cut(s *survey) []*piece {
	// What cannot be cut decides the pieces. The rest adds pieces only for the bytes that those leave over.
	rigid := merged(s.slices, false)
	leftOver := without(merged(s.slices, true), rigid)
	spans := slices.Concat(rigid, leftOver)
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	pieces := make([]*piece, len(spans))
	for n, bytes := range spans {
		pieces[n] = &piece{span: bytes}
	}
	budget := maxGrowth*len(s.slices) + freeAccesses
	for _, use := range s.slices {
		for _, p := range overlapping(pieces, use.span) {
			p.slices = append(p.slices, use)
			budget--
		}
		if budget < 0 {
			return nil
		}
	}
	for _, p := range pieces {
		r.chooseType(p, s.alloca.ElemType)
	}
	return pieces
}

// merged returns the spans of the slices that can be cut, or of the others, with those that overlap made one.
func merged(uses []slice, canCut bool) (spans []span) {
	for _, use := range uses {
		switch last := len(spans) - 1; {
		case use.canCut != canCut:
		case last >= 0 && use.start < spans[last].end:
			spans[last].end = max(spans[last].end, use.end)
		default:
			spans = append(spans, use.span)
		}
	}
	return spans
}

// without returns what is left of some spans when others are taken out. Both lists are in order.
func without(spans, holes []span) (rest []span) {
	for _, s := range spans {
		for len(holes) > 0 && holes[0].start < s.end {
			if holes[0].start > s.start {
				rest = append(rest, span{start: s.start, end: holes[0].start})
			}
			s.start = max(s.start, holes[0].end)
			if holes[0].end > s.end {
				break
			}
			holes = holes[1:]
		}
		if s.size() > 0 {
			rest = append(rest, s)
		}
	}
	return rest
}

// overlapping returns those among some pieces, which are in order, that have a byte of a span.
func overlapping(pieces []*piece, bytes span) []*piece {
	first := sort.Search(len(pieces), func(n int) bool { return pieces[n].end > bytes.start })
	end := sort.Search(len(pieces), func(n int) bool { return pieces[n].start >= bytes.end })
	return pieces[first:end]
}

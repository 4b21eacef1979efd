package functionattrs

import (
	"slices"
	"sort"

	"github.com/heddle-ir/heddle/core/ir"
)

// A span is the bytes from lo up to, but not including, hi.
type span struct{ lo, hi int64 }

func (r span) isEmpty() bool { return r.lo >= r.hi }

// spans are in order, with a gap between any two. The methods may change their receiver.
type spans []span

// spansOf returns the ranges of an initializes attribute, moved by an offset.
func spansOf(attr ir.Attr, offset int64) (s spans) {
	for _, r := range attr.Ranges {
		if lo, hi := r.Lo.Int64()+offset, r.Hi.Int64()+offset; lo < hi {
			s = append(s, span{lo, hi})
		}
	}
	return s
}

func (s spans) attr() ir.Attr {
	attr := ir.Attr{Kind: ir.AttrInitializes}
	for _, r := range s {
		attr.Ranges = append(attr.Ranges, ir.IntRange{Lo: ir.Int(ir.I64, r.lo), Hi: ir.Int(ir.I64, r.hi)})
	}
	return attr
}

// meeting returns the run of s that overlaps or touches r.
func (s spans) meeting(r span) (from, to int) {
	from = sort.Search(len(s), func(n int) bool { return s[n].hi >= r.lo })
	to = sort.Search(len(s), func(n int) bool { return s[n].lo > r.hi })
	return from, to
}

func (s spans) union(other spans) spans {
	for _, r := range other {
		from, to := s.meeting(r)
		if from < to {
			r = span{min(r.lo, s[from].lo), max(r.hi, s[to-1].hi)}
		}
		s = slices.Replace(s, from, to, r)
	}
	return s
}

func (s spans) subtract(other spans) spans {
	for _, r := range other {
		from, to := s.meeting(r)
		if from == to {
			continue
		}
		// Only the two ends of the run can stick out.
		ends := spans{{lo: s[from].lo, hi: r.lo}, {lo: r.hi, hi: s[to-1].hi}}
		s = slices.Replace(s, from, to, slices.DeleteFunc(ends, span.isEmpty)...)
	}
	return s
}

func (s spans) intersect(other spans) (common spans) {
	for len(s) > 0 && len(other) > 0 {
		r := span{lo: max(s[0].lo, other[0].lo), hi: min(s[0].hi, other[0].hi)}
		if !r.isEmpty() {
			common = append(common, r)
		}
		if s[0].hi < other[0].hi {
			s = s[1:]
		} else {
			other = other[1:]
		}
	}
	return common
}

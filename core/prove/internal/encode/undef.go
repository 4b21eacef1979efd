package encode

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/smt"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// choose returns a variable for something that the side may decide once.
func (s *side) choose(name string, width int) *term.Term {
	if s.mark == smt.Choice {
		return s.b.Var(name, width, s.mark|frozenMark)
	}
	return s.b.Var(name, width, s.mark)
}

// undef returns a scalar that may be anything at each use. Undefs of one name are likely to be best chosen alike.
func (s *side) undef(name string, t *ir.Type) Lane {
	lane := s.plain(s.b.Var(name, s.widthOf(t), s.mark|undefMark))
	if t.IsPointer() {
		lane.Object = s.b.Var(name+" object", objectBits, s.mark|undefMark)
	}
	return lane
}

// rewritten returns a value with something else in the place of each undef.
func rewritten(v Value, replacement func(undef *term.Term) *term.Term) Value {
	if v.marks()&undefMark == 0 {
		return v
	}
	r := &term.Rewriter{Only: undefMark, Var: replacement}
	return tabulate(len(v), func(i int) Lane {
		l := v[i]
		return Lane{
			Bits: r.Rewrite(l.Bits), Poison: r.Rewrite(l.Poison),
			Object: r.Rewrite(l.Object), via: r.Rewrite(l.via),
		}
	})
}

// anew returns a value for another use, which may see its undefs differently.
func (w *world) anew(v Value) Value {
	return rewritten(v, func(undef *term.Term) *term.Term { return w.b.Var(undef.Name, undef.Width, undef.Marks) })
}

// fixed returns one of the values that a value with undefs may be.
func (s *side) fixed(v Value) Value {
	return rewritten(v, func(undef *term.Term) *term.Term { return s.choose(undef.Name, undef.Width) })
}

// defined returns a value that must be neither poison nor undef when something holds, or the behaviour is undefined.
// It is undef if two uses can see it differently.
func (s *side) defined(when *term.Term, v Value, what string) Value {
	isUndef := s.b.False
	v = slices.Clone(v)
	for i, l := range v {
		if whenUndef, otherwise, isPlain := splitUndef(l.Bits, maxSplitDepth); isPlain {
			isUndef = isUndef.Or(whenUndef)
			// A truth value may come of a comparison, which can be defined although its operand is undef in part.
			if l.Bits.Width > 1 || s.WholeUndef || s.isFlagOfOneBit(whenUndef) {
				s.settle(when.And(whenUndef))
			} else if !whenUndef.IsZero() {
				s.noteTest(l.Bits)
			}
			v[i].Bits = otherwise
			if _, object, isPlain := splitUndef(l.Object, maxSplitDepth); isPlain {
				v[i].Object = object
			}
		}
	}
	first := s.fixed(v)
	second := rewritten(v, func(undef *term.Term) *term.Term {
		other := s.choose(undef.Name, undef.Width)
		s.Contrary[other] = true
		return other
	})
	for i := range first {
		isUndef = isUndef.Or(first[i].Bits.Ne(second[i].Bits))
	}
	s.hazard(when.And(isUndef), what+" is undef")
	for i := range first {
		s.hazard(when.And(first[i].Poison), what+" is poison")
		first[i].Poison = first[i].Poison.AndNot(when)
	}
	return first
}

const maxSplitDepth = 6

// splitUndef returns when a term is undef and what it is otherwise, if its form shows that it is either wholly undef
// or not at all. That spares the solver a quantifier in the usual cases: an argument, or an offset from one.
func splitUndef(t *term.Term, depth int) (isUndef, otherwise *term.Term, isPlain bool) {
	b := t.Builder()
	isClean := func(t *term.Term) bool { return t.Marks&undefMark == 0 }
	switch {
	case isClean(t):
		return b.False, t, true
	case t.Op == term.Var:
		return b.True, t.Like(0), true
	case depth == 0:
	case t.Op == term.Not:
		isUndef, otherwise, isPlain = splitUndef(t.Args[0], depth-1)
		if isPlain {
			return isUndef, otherwise.Not(), true
		}
	case t.Op == term.Add || t.Op == term.Xor || t.Op == term.Eq:
		xIsUndef, x, isXPlain := splitUndef(t.Args[0], depth-1)
		yIsUndef, y, isYPlain := splitUndef(t.Args[1], depth-1)
		if isXPlain && isYPlain && (isClean(t.Args[0]) || isClean(t.Args[1])) {
			return xIsUndef.Or(yIsUndef), t.With(x, y), true
		}
	case t.Op == term.Ite && isClean(t.Args[0]):
		c := t.Args[0]
		xIsUndef, x, isXPlain := splitUndef(t.Args[1], depth-1)
		yIsUndef, y, isYPlain := splitUndef(t.Args[2], depth-1)
		switch {
		case !isXPlain || !isYPlain:
		case xIsUndef.IsOnes():
			return c.Or(yIsUndef), y, true
		case yIsUndef.IsOnes():
			return c.Implies(xIsUndef), x, true
		default:
			return c.Ite(xIsUndef, yIsUndef), c.Ite(x, y), true
		}
	}
	return nil, nil, false
}

// settle notes an argument that need not be undef, if that alone makes the source undefined here.
func (s *side) settle(isUndefined *term.Term) {
	if s.isSource() && isUndefined.Op == term.Var && isUndefined.Marks == flagMark && s.active().IsOnes() {
		s.settled[isUndefined.Name] = true
	}
}

// isFlagOfOneBit reports whether a term is the input that says that an argument's i1 is undef.
func (w *world) isFlagOfOneBit(t *term.Term) bool {
	return slices.ContainsFunc(w.Arguments, func(argument Argument) bool {
		lane := slices.Index(argument.IsUndef, t)
		return lane >= 0 && argument.Value[lane].Bits.Width == 1
	})
}

// definedLane is [side.defined] for a scalar that must always be so.
func (s *side) definedLane(l Lane, what string) Lane { return s.defined(s.b.True, Value{l}, what)[0] }

const freezeName = "freeze"

// freeze returns the result of that instruction.
func (s *side) freeze(t *ir.Type, v Value) Value {
	v = slices.Clone(s.fixed(v))
	for i, scalar := range s.scalars(t) {
		if v[i].Poison.IsZero() {
			continue
		}
		some := s.plain(s.choose(freezeName, v[i].Bits.Width))
		if scalar.IsPointer() {
			some.Object = s.choose("frozen object", objectBits)
		}
		underlying := v[i].Bits
		v[i] = pick(v[i].Poison, some, v[i])
		v[i].Poison = s.b.False
		s.frozen = append(s.frozen, v[i].Bits, underlying)
	}
	return v
}

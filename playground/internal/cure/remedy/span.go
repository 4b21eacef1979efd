package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
)

// A span is neighbouring statements of a block, or any one statement.
type span struct{ first, last *outline.Stmt }

// spanOf returns the smallest span that has some statements of one function.
func spanOf(stmts []*outline.Stmt) span {
	common := stmts[0]
	for !every(stmts, common.Contains) {
		common = common.Parent
	}
	s := span{first: common, last: common}
	if common.Kind == outline.Block && !slices.Contains(stmts, common) {
		s.first = childWith(common, stmts[0])
		s.last = s.first
		for _, stmt := range stmts {
			s.include(childWith(common, stmt))
		}
	}
	return s
}

// include widens a span to have a neighbour.
func (s *span) include(neighbour *outline.Stmt) {
	if neighbour.Index() < s.first.Index() {
		s.first = neighbour
	}
	if neighbour.Index() > s.last.Index() {
		s.last = neighbour
	}
}

// closed returns the span with the later uses of what it declares, so that it can be put in braces.
func (s span) closed() span {
	for i := 0; s.first.Parent.Kind == outline.Block && i < len(s.stmts()); i++ {
		stmt := s.stmts()[i]
		if stmt.Kind != outline.Declaration {
			continue
		}
		for _, v := range stmt.Declares {
			for _, use := range v.Uses {
				s.include(childWith(stmt.Parent, use.Stmt))
			}
		}
	}
	return s
}

func (s span) stmts() []*outline.Stmt {
	return s.first.Parent.Children[s.first.Index() : s.last.Index()+1]
}

func (s span) contains(inner *outline.Stmt) bool {
	return slices.ContainsFunc(s.stmts(), func(own *outline.Stmt) bool { return own.Contains(inner) })
}

func (s span) usesOf(v *outline.Variable) []*outline.Use {
	return those(v.Uses, func(use *outline.Use) bool { return s.contains(use.Stmt) })
}

// exits returns the jumps that leave it.
func (s span) exits() (exits []*outline.Stmt) {
	for _, stmt := range s.stmts() {
		exits = append(exits, exitsOf(stmt)...)
	}
	return exits
}

// statementOf returns the whole statement of an update. For if (y > x) x = y, that is the if.
func statementOf(use *outline.Use) *outline.Stmt {
	isExtreme := use.Operator == "max" || use.Operator == "min"
	isTested := func(other *outline.Use) bool { return other.Variable == use.Variable && other.Reads }
	if isExtreme && use.Writes && !slices.ContainsFunc(use.Stmt.Uses, isTested) {
		return use.Stmt.Enclosing(func(s *outline.Stmt) bool { return s.Kind == outline.If })
	}
	return use.Stmt
}

// homeOf returns the innermost loop, construct or function whose body has a statement.
func homeOf(s *outline.Stmt) *outline.Stmt {
	return s.Enclosing(func(outer *outline.Stmt) bool {
		return outer.IsLoop() || outer.Parent == nil || outer.Pragma != nil && !outer.Is("critical", "atomic")
	})
}

// guardedSpans returns what a lock must cover in the homes of a race's sides, or nil if it cannot.
//
// Updates need only themselves. Anything else takes all the racy uses of its home at once, since a value that is read
// may be stored again or acted on.
func (p *Problem) guardedSpans() (spans []span) {
	for _, side := range p.Sides {
		home := homeOf(side.Stmt)
		if home == nil || side.Stmt.IsLoop() || p.variableAt(side) == nil {
			return nil
		}
		isAtHome := func(use *outline.Use) bool { return homeOf(use.Stmt) == home }
		own := those(p.variableAt(side).Uses, isAtHome)
		if every(own, isUpdate) {
			for _, use := range own {
				spans = appendNew(spans, spanOf([]*outline.Stmt{statementOf(use)}))
			}
			continue
		}
		var stmts []*outline.Stmt
		for _, v := range p.racy {
			for _, use := range those(v.Uses, isAtHome) {
				stmts = append(stmts, use.Stmt)
			}
		}
		spans = appendNew(spans, spanOf(stmts))
	}
	return those(spans, func(s span) bool {
		return !slices.ContainsFunc(spans, func(outer span) bool {
			return outer != s && outer.contains(s.first) && outer.contains(s.last)
		})
	})
}

// callees returns the functions that a span leads to.
func (p *Problem) callees(s span) (called []*outline.Function) {
	for _, stmt := range s.stmts() {
		called = append(called, p.Program.Called(stmt)...)
	}
	return called
}

// mayLockTwice reports whether a thread may wait for itself once some spans are under a lock, given tests for the
// statements that take it already and for those that run under it. A trial shows that only if its input leads there.
func (p *Problem) mayLockTwice(s span, all []span, takes, isHeldAt func(*outline.Stmt) bool) bool {
	inner := slices.Clone(s.stmts())
	for _, f := range p.callees(s) {
		if slices.ContainsFunc(all, func(other span) bool { return other.first.Function == f }) {
			return true
		}
		inner = append(inner, f.Body)
	}
	takesWithin := func(stmt *outline.Stmt) bool { return stmt.Find(takes) != nil }
	return slices.ContainsFunc(inner, takesWithin) || slices.ContainsFunc(p.sites(s.first), isHeldAt)
}

// transforms reports whether a span makes new values of the racy variables from their old ones. A lock then keeps
// each change whole. Around a plain store or read, it would only leave to chance which comes first.
func (p *Problem) transforms(s span) bool {
	var uses []*outline.Use
	for _, v := range p.racy {
		uses = append(uses, s.usesOf(v)...)
	}
	isContest := func(stmt *outline.Stmt) bool { return stmt.Contest != nil }
	hasContest := slices.ContainsFunc(s.stmts(), func(stmt *outline.Stmt) bool { return stmt.Find(isContest) != nil })
	return !hasContest && slices.ContainsFunc(uses, func(store *outline.Use) bool {
		own := s.usesOf(store.Variable)
		return mayChange(store) && (own[0].Reads || own[0].Escapes)
	})
}

package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
)

// A fate is what some code does with the value that a variable had before it.
type fate uint8

const (
	// kept means that it is not read, and may still be there afterwards.
	kept fate = iota
	// replaced means that it is not read, and is gone on every path.
	replaced
	// read means that it may be read.
	read
)

// A flow finds the fates of one variable.
type flow struct {
	*outline.Variable
	// isHopeful takes a write to a part, or by a callee, to replace the whole value. That is for scratch arrays, which
	// a trial then holds to it: a private copy starts without a value, and each read of such is a finding.
	isHopeful bool
	// part, if not "", is the text of one number in the variable, such as "s.last". Uses of its other numbers are
	// passed over.
	part string
}

// through returns the fate in a statement.
func (f flow) through(s *outline.Stmt) fate {
	// The ifs of a chain are taken in turn. It replaces the value only if each of their branches does.
	outcome := replaced
	for s.Kind == outline.If && f.own(s) == kept {
		branch := f.through(s.Children[0])
		if branch == read {
			return read
		}
		if len(s.Children) == 1 {
			return kept
		}
		outcome = min(outcome, branch)
		s = s.Children[1]
	}
	last := f.throughOther(s)
	if last == read {
		return read
	}
	return min(outcome, last)
}

func (f flow) throughOther(s *outline.Stmt) fate {
	if own := f.own(s); own != kept || len(s.Children) == 0 {
		return own
	}
	switch {
	case s.Kind == outline.Block:
		return f.inTurn(s.Children)
	case s.Pragma != nil && s.Pragma.Listing(f.Variable, "firstprivate", "reduction", "linear") != nil:
		return read
	case s.Pragma != nil && s.Pragma.Listing(f.Variable, "private") != nil:
		return kept
	}
	body := f.through(s.Body())
	alwaysRuns := s.Is("critical", "atomic", "ordered") || f.isHopeful && s.IsLoop()
	if body == replaced && !alwaysRuns {
		return kept
	}
	return body
}

// own returns the fate in a statement's own expressions.
func (f flow) own(s *outline.Stmt) fate {
	if slices.Contains(s.Declares, f.Variable) && !f.IsStatic {
		return replaced
	}
	for _, use := range s.Uses {
		switch {
		case use.Variable != f.Variable:
		case f.part != "" && isFixedNumber(use) && use.Range.Text() != f.part:
		case use.Reads || use.IsIndirect || use.Escapes && !f.isHopeful:
			return read
		case use.IsConditional:
		case use.IsWhole && use.Writes || f.isHopeful:
			return replaced
		}
	}
	return kept
}

// inTurn returns the fate in statements that follow each other.
func (f flow) inTurn(stmts []*outline.Stmt) fate {
	outcome := kept
	mayHaveLeft := false
	for _, s := range stmts {
		if s.Kind == outline.Label {
			outcome = kept
		}
		if outcome != kept {
			continue
		}
		outcome = f.through(s)
		if outcome == read {
			return read
		}
		mayHaveLeft = mayHaveLeft || outcome == kept && len(exitsOf(s)) > 0
	}
	if mayHaveLeft {
		return kept
	}
	return outcome
}

// exitsOf returns the jumps that leave a statement.
func exitsOf(s *outline.Stmt) (exits []*outline.Stmt) {
	for inner := range s.All() {
		isTarget := func(outer *outline.Stmt) bool {
			return outer.IsLoop() || inner.Kind == outline.Break && outer.Kind == outline.Switch
		}
		isLocal := inner.Kind == outline.Break || inner.Kind == outline.Continue
		if inner.IsJump() && (!isLocal || !s.Contains(inner.Enclosing(isTarget))) {
			exits = append(exits, inner)
		}
	}
	return exits
}

// unitOfWork returns what a thread runs at a time in a construct: an iteration, or else all of it.
func unitOfWork(construct *outline.Stmt) *outline.Stmt {
	if construct.SharesLoop() {
		return construct.Body().Body()
	}
	return construct.Body()
}

// fateInWork returns the fate of a variable in a unit of work.
func fateInWork(work *outline.Stmt, v *outline.Variable) fate {
	isAggregate := v.Type.Class == outline.Array || v.Type.Class == outline.Record
	isFilledByCall := slices.ContainsFunc(ownUses(work, v), func(use *outline.Use) bool { return use.Escapes })
	f := flow{Variable: v, isHopeful: isAggregate || isFilledByCall}
	whole := f.through(work)
	// No hope is needed for a part that the text names: that another has been set says nothing of it.
	for _, use := range work.UsesOf(v) {
		f.part = use.Range.Text()
		if use.Reads && !use.IsWhole && isFixedNumber(use) && f.through(work) == read {
			return read
		}
	}
	return whole
}

// hopeFor returns the proviso for a scratch variable of which only a trial shows that it is one, or else "".
func hopeFor(work *outline.Stmt, v *outline.Variable) string {
	if (flow{Variable: v}).through(work) != read {
		return ""
	}
	return "With any other input too, each part of '" + v.Name + "' must be set anew before it is read."
}

// isFixedNumber reports whether a use is of the same one number whenever it runs.
func isFixedNumber(use *outline.Use) bool { return isNumber(use) && hasFixedPlace(use) }

// isScratch reports whether a unit of work sets a variable for its own use, and needs nothing that was there before.
func isScratch(work *outline.Stmt, v *outline.Variable) bool {
	isRead := func(use *outline.Use) bool { return use.Reads || use.Escapes || use.IsIndirect }
	isSet := slices.ContainsFunc(ownUses(work, v), mayChange)
	return isSet && slices.ContainsFunc(work.UsesOf(v), isRead) && fateInWork(work, v) != read
}

// IsLiveAfter reports whether the value that a statement leaves in a variable may be read.
func IsLiveAfter(program outline.Program, s *outline.Stmt, v *outline.Variable) bool {
	f := flow{Variable: v}
	if v.IsStatic && isReadOnEntry(program, s.Function, v) {
		return true
	}
	if s.Function.Body.Find(func(s *outline.Stmt) bool { return s.Kind == outline.Goto }) != nil {
		return len(s.UsesOf(v)) < len(s.Function.Body.UsesOf(v))
	}
	// Once a jump may have skipped it, no later assignment is sure to come first.
	maySkip := false
	for ; s.Parent != nil; s = s.Parent {
		parent := s.Parent
		isRead := func(use *outline.Use) bool { return use.Variable == v && use.Reads }
		if parent.IsLoop() && (slices.ContainsFunc(parent.Uses, isRead) || fateInWork(s, v) == read) {
			return true
		}
		if parent.Kind != outline.Block {
			continue
		}
		for _, next := range parent.Children[s.Index()+1:] {
			switch outcome := f.through(next); {
			case outcome == read:
				return true
			case outcome == replaced && !maySkip:
				return false
			}
			maySkip = maySkip || slices.ContainsFunc(exitsOf(next), isNoReturn)
		}
	}
	return false
}

func isNoReturn(jump *outline.Stmt) bool { return jump.Kind != outline.Return }

// isReadOnEntry reports whether a call may read what a static variable held before it. If the value comes from
// main, main's own start is of no interest.
func isReadOnEntry(program outline.Program, origin *outline.Function, v *outline.Variable) bool {
	if v.IsGlobal() && len(program) > 1 {
		return true // Another file has its own outline of the variable.
	}
	return slices.ContainsFunc(program.Functions(), func(f *outline.Function) bool {
		if f == origin {
			return f.Name != "main" && fateInWork(f.Body, v) == read
		}
		// What main has set before a call, it may read after that.
		callsOrigin := slices.Contains(program.Called(f.Body), origin)
		isRead := func(use *outline.Use) bool { return use.Reads && !isCounterOfOwnLoop(use) }
		return flow{Variable: v}.through(f.Body) == read || callsOrigin && slices.ContainsFunc(f.Body.UsesOf(v), isRead)
	})
}

// isCounterOfOwnLoop reports whether a use is in a for loop that counts with its variable.
func isCounterOfOwnLoop(use *outline.Use) bool {
	counts := func(s *outline.Stmt) bool { return s.Counting != nil && s.Counting.Counter == use.Variable }
	return counts(use.Stmt) || use.Stmt.Enclosing(counts) != nil
}

// valueBefore returns what was last stored in a variable before a statement, if its own block shows that.
// A global that nothing else sets has its first value.
func valueBefore(s *outline.Stmt, v *outline.Variable) outline.Value {
	for s.Parent.Kind == outline.Directive {
		s = s.Parent
	}
	if s.Parent.Kind != outline.Block {
		return outline.Value{}
	}
	for _, earlier := range slices.Backward(s.Parent.Children[:s.Index()]) {
		changes := those(ownUses(earlier, v), mayChange)
		switch {
		case earlier == v.Declaration && !v.IsStatic:
			return v.Initial
		case len(changes) == 1 && changes[0].Stmt == earlier && changes[0].IsWhole && !changes[0].Reads:
			return changes[0].Stored
		case len(changes) > 0 || earlier.Kind == outline.Label || mayChangeByCall(earlier, v):
			return outline.Value{}
		}
	}
	runsOnce := s.Parent == s.Function.Body && s.Function.Name == "main"
	if v.IsStatic && runsOnce && len(those(v.Uses, mayChange)) == len(those(s.UsesOf(v), mayChange)) {
		return v.Initial
	}
	return outline.Value{}
}

// mayChangeByCall reports whether a statement calls a function of its file that may change a global.
func mayChangeByCall(s *outline.Stmt, v *outline.Variable) bool {
	changesIt := func(f *outline.Function) bool { return slices.ContainsFunc(ownUses(f.Body, v), mayChange) }
	return v.IsGlobal() && slices.ContainsFunc(outline.Program{s.Function.Unit}.Called(s), changesIt)
}

package cure

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
	"github.com/heddle-ir/heddle/playground/internal/cure/remedy"
	"github.com/heddle-ir/heddle/playground/internal/cure/trial"
)

// beginLoop starts a search from the requested loop with a bare directive, whose findings will show what clauses it
// needs. If there can be no such search, it returns why.
func (s *search) beginLoop(written outline.Program) (obstacle string) {
	loop := loopAt(written, s.Loop)
	switch {
	case loop == nil:
		return "no for loop starts at " + s.line(s.Loop)
	case len(s.original.Findings) > 0:
		return "the program has findings as it is, so there is nothing sound to compare with"
	case !trial.IsClean(s.original):
		return "the program does not come to an end as it is, so there is nothing to compare with"
	case isConcurrent(written, loop):
		return "the loop at " + s.line(s.Loop) + " is in a parallel construct already"
	}
	if store := remedy.Steering(loop); store != nil {
		const format = "OpenMP cannot share out this loop: it counts the iterations beforehand, but %s changes '%s'"
		return fmt.Sprintf(format, s.line(store.Range.Position()), store.Range.Text())
	}
	directive := remedy.Parallelize(written, loop)
	cutsMacro := func(change edit.Change) bool { return edit.CutsMacro(written, change) }
	if slices.ContainsFunc(directive.Changes, cutsMacro) {
		return "the loop at " + s.line(s.Loop) + " is within a macro"
	}
	first := s.extend(&attempt{files: s.Files}, written, directive)
	if module, problems := s.lab.Compile(first.files, false); module == nil {
		isError := func(d diag.Diagnostic) bool { return d.Severity == diag.Error }
		return "OpenMP cannot share out this loop: " + problems[slices.IndexFunc(problems, isError)].Message
	}
	program := s.lab.Outline(first.files)
	if added := s.addedDirective(first, program); added != nil && s.lab.Iterates(program, added) {
		s.judge = trial.NewJudge(s.lab, program, written)
		return ""
	}
	return fmt.Sprintf("with this input the loop at %s never has a second iteration, so nothing can be verified",
		s.line(s.Loop))
}

// addedDirective returns the directive of the requested loop in an attempt's outline, or nil.
func (s *search) addedDirective(a *attempt, program outline.Program) *outline.Stmt {
	for directive := range program.All() {
		if directive.SharesLoop() && s.placeOf(a, directive.Body().Range.Position()) == a.steps[0].place {
			return directive
		}
	}
	return nil
}

// loopAt returns the first for loop that starts on a line, or nil.
func loopAt(program outline.Program, place diag.Position) *outline.Stmt {
	for s := range program.All() {
		if at := s.Range.Position(); s.Kind == outline.For && at.File == place.File && at.Line == place.Line {
			return s
		}
	}
	return nil
}

// isConcurrent reports whether a loop has a directive, or is run by a team.
func isConcurrent(program outline.Program, loop *outline.Stmt) bool {
	for s := range program.All() {
		if s.IsRegion() && (s.Contains(loop) || slices.Contains(program.Called(s), loop.Function)) {
			return true
		}
	}
	return loop.Parent.SharesLoop()
}

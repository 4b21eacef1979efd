package remedy

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

const intSize = 4

// identities has the value that changes nothing, for each operator of which scans are made.
var identities = map[string]int64{"+": 0, "*": 1, "|": 0, "^": 0}

// scan is for a running total: an iteration adds to a sum, and reads it only before or only after that.
//
// It keeps to what clang 22 gets right, which is a combined directive and a total that starts from the identity.
func scan(p *Problem) []Remedy {
	v := p.variable()
	for _, c := range p.constructs(v) {
		operator := commonOperator(those(c.UsesOf(v), isUpdate))
		identity, isKnown := identities[operator]
		if c.Pragma.Name != "parallel for" || !c.SharesLoop() || !edit.IsWrittenOut(c.Pragma) || !isKnown {
			continue
		}
		stmts := unitOfWork(c).Statements()
		kind, split := phasesOf(stmts, v)
		if kind == "" || !areIndependent(c, stmts[:split], stmts[split:], kind) || len(exitsOf(unitOfWork(c))) > 0 {
			continue
		}
		directive := "#pragma omp scan " + kind + "(" + v.Name + ")"
		r := withClause(c, v, "reduction(inscan, "+operator+":", v.Name)
		r.Words = "add " + r.Clause + " and '" + directive + "' to the loop"
		r.Changes = append(r.Changes, edit.Above(stmts[split], directive))
		if counting := c.Body().Counting; !counting.First.IsConstant || !counting.Bound.IsConstant {
			r.Proviso = "If it is built with clang, the loop must have at least one iteration."
		}
		if !valueBefore(c, v).Is(identity) {
			r.Changes = append(r.Changes, setStartAside(c, v, operator)...)
		}
		return []Remedy{r}
	}
	return nil
}

// setStartAside has a total start from the identity, and combines its first value into what is read of it.
func setStartAside(loop *outline.Stmt, v *outline.Variable, operator string) (changes []edit.Change) {
	start := edit.FreshName(loop.Range.File, v.Name+"_start")
	whole := fmt.Sprintf("(%s %s %s)", start, operator, v.Name)
	if v.Type.Size < intSize {
		whole = "((" + v.Type.Name + ")" + whole + ")" // It would be promoted, and no longer wrap.
	}
	for _, use := range loop.UsesOf(v) {
		if !isUpdate(use) {
			changes = append(changes, edit.Change{At: use.Name, Text: whole})
		}
	}
	before := []string{
		declaration(v.Type, start) + " = " + v.Name + ";",
		fmt.Sprintf("%s = %d;", v.Name, identities[operator]),
	}
	after := []string{v.Name + " " + operator + "= " + start + ";"}
	return append(changes, edit.Surround(loop, loop, before, after)...)
}

// phasesOf returns the index of the statement before which the directive goes, and its clause, or "".
func phasesOf(stmts []*outline.Stmt, v *outline.Variable) (kind string, split int) {
	var adding, reading []int
	for i, s := range stmts {
		uses := s.UsesOf(v)
		switch {
		case len(uses) == 0:
		case commonOperator(uses) != "" && uses[0].IsWhole:
			adding = append(adding, i)
		case slices.ContainsFunc(uses, mayChange):
			return "", 0
		default:
			reading = append(reading, i)
		}
	}
	switch {
	case len(adding) == 0 || len(reading) == 0:
		return "", 0
	case slices.Max(adding) < reading[0]:
		return "inclusive", slices.Max(adding) + 1
	case slices.Max(reading) < adding[0]:
		return "exclusive", slices.Max(reading) + 1
	}
	return "", 0
}

// areIndependent reports whether the two phases of a scan may run as two loops, the one that adds first.
// Only the sum and elements of arrays can pass from that to the other, and nothing can pass back.
func areIndependent(loop *outline.Stmt, first, second []*outline.Stmt, kind string) bool {
	for _, use := range loop.AllUses() {
		v := use.Variable
		if v == loop.Body().Counting.Counter || use.Operator != "" && use.IsWhole {
			continue
		}
		isUsed := func(s *outline.Stmt) bool { return len(s.UsesOf(v)) > 0 || v.IsDeclaredIn(s) }
		isInBoth := slices.ContainsFunc(first, isUsed) && slices.ContainsFunc(second, isUsed)
		isElement := kind == "inclusive" && len(use.Subscripts) > 0 && !v.IsDeclaredIn(loop)
		if isInBoth && (mayChange(use) || v.IsDeclaredIn(loop)) && !isElement {
			return false
		}
	}
	return true
}

package remedy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

// reducePosition is for a loop that finds the best value and its index. A lock around the test would be wrong: of
// equal values, whichever came first would win. So the two are reduced as a pair, and the index breaks ties.
func reducePosition(p *Problem) []Remedy {
	v := p.variable()
	for _, c := range p.constructs(v) {
		if c.Pragma.Name != "parallel for" || !c.SharesLoop() || !edit.IsWrittenOut(c.Pragma) {
			continue
		}
		for s := range c.All() {
			if position := positionIn(c, s); position != nil && (v == position || v == s.Contest.Best) {
				return []Remedy{pairUp(c, s, position)}
			}
		}
	}
	return nil
}

// positionIn returns the variable in which a contest keeps the counter of a rising loop, or nil.
// The loop must use that and the best value for nothing else.
func positionIn(loop, s *outline.Stmt) *outline.Variable {
	counting := loop.Body().Counting
	if s.Contest == nil || !s.Contest.IsExact || counting.Step <= 0 || len(s.Body().Statements()) != 2 {
		return nil
	}
	best := s.Contest.Best
	const testAndStore = 2
	bestUses := loop.UsesOf(best)
	if len(bestUses) != testAndStore || !bestUses[0].IsWhole || best.IsDeclaredIn(loop) {
		return nil
	}
	for _, store := range those(s.AllUses(), writes) {
		position := store.Variable
		isIndex := store.IsWhole && !store.Reads && store.Stored.Range.Text() == counting.Counter.Name
		isPlain := store.Stmt.Parent == s.Body() && store.Stmt.Kind == outline.Expression && len(store.Stmt.Uses) == 2
		if isIndex && isPlain && position != best && len(loop.UsesOf(position)) == 1 && !position.IsDeclaredIn(loop) {
			return position
		}
	}
	return nil
}

// limits has the least and the greatest value of some types, and the header for those.
var limits = map[string]struct{ least, greatest, header string }{
	"int": {"INT_MIN", "INT_MAX", "limits.h"}, "long": {"LONG_MIN", "LONG_MAX", "limits.h"},
	"long long": {"LLONG_MIN", "LLONG_MAX", "limits.h"}, "unsigned int": {"0", "UINT_MAX", "limits.h"},
	"float": {"-INFINITY", "INFINITY", "math.h"}, "double": {"-INFINITY", "INFINITY", "math.h"},
}

// firstPair returns the constants that each thread's pair starts with, or "", and the header that they need.
// It cannot start from the original, which another thread may be combining into by then.
func firstPair(loop *outline.Stmt, contest *outline.Contest, position *outline.Variable) (pair, header string) {
	best, index := valueBefore(loop, contest.Best), valueBefore(loop, position)
	// The first position must lose to a real one if the last of equals wins, and beat it if the first does.
	isSigned := strings.HasSuffix(limits[position.Type.Name].least, "_MIN")
	first := loop.Body().Counting.First
	isEarliest := index.IsInteger && first.IsInteger && index.Number <= first.Number && (isSigned || index.Number >= 0)
	text := func(v outline.Value) string { return cmp.Or(v.Range.Text(), "0") }
	limit, hasLimits := limits[contest.Best.Type.Name]
	switch {
	case best.IsConstant && index.IsConstant && (contest.IsStrict || isEarliest):
		return text(best) + ", " + text(index), ""
	case !hasLimits || !isEarliest:
		return "", ""
	case contest.Operator == "max":
		return limit.least + ", " + text(index), limit.header
	}
	return limit.greatest + ", " + text(index), limit.header
}

func pairUp(loop, contest *outline.Stmt, position *outline.Variable) Remedy {
	first, header := firstPair(loop, contest.Contest, position)
	if first == "" {
		return Remedy{}
	}
	file := loop.Range.File
	best := contest.Contest.Best
	pair := edit.FreshName(file, "winner")
	reducer := edit.FreshName(file, "better")
	beats := map[string]string{"max": ">", "min": "<"}[contest.Contest.Operator]
	precedes := ">"
	if contest.Contest.IsStrict {
		precedes = "<"
	}
	continued := func(format string, args ...any) string { return edit.Nested(file, fmt.Sprintf(format, args...)) }
	before := []string{
		fmt.Sprintf("struct %[1]s { %[2]s; %[3]s; } %[1]s = {%[4]s, %[5]s};",
			pair, declaration(best.Type, best.Name), declaration(position.Type, position.Name),
			best.Name, position.Name),
		fmt.Sprintf(`#pragma omp declare reduction(%s : struct %s : omp_out = \`, reducer, pair),
		continued(`omp_in.%[1]s %[2]s omp_out.%[1]s || \`, best.Name, beats),
		continued(`(omp_in.%[1]s == omp_out.%[1]s && omp_in.%[2]s %[3]s omp_out.%[2]s) ? omp_in : omp_out) \`,
			best.Name, position.Name, precedes),
		continued("initializer(omp_priv = {%s})", first),
	}
	var after []string
	var changes []edit.Change
	if header != "" {
		changes = edit.Include(file, header)
	}
	for _, v := range []*outline.Variable{best, position} {
		after = append(after, fmt.Sprintf("%[1]s = %[2]s.%[1]s;", v.Name, pair))
		for _, use := range loop.UsesOf(v) {
			changes = append(changes, edit.Before(use.Name, pair+"."))
		}
	}
	clause := edit.AddClause(loop.Pragma, fmt.Sprintf("reduction(%s:%s)", reducer, pair))
	return Remedy{
		Words:   fmt.Sprintf("declare a reduction for '%s' and '%s' as a pair", best.Name, position.Name),
		At:      loop.Range,
		Changes: slices.Concat(changes, edit.Surround(loop, loop, before, after), []edit.Change{clause}),
		IsSure:  true,
	}
}

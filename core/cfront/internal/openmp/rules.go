package openmp

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// exclusive lists sets of clauses of which a directive can have only one.
var exclusive = []words{
	memoryOrders, "read write update", "read write capture", "read write compare",
	"grainsize num_tasks", "nogroup reduction", "nowait copyprivate", "full partial", "order ordered",
	"detach mergeable", "inclusive exclusive", "threads depend doacross", "simd depend doacross",
}

// required lists, for some directives, clauses of which they need one.
var required = map[Kind]words{
	Tile: "sizes", Scan: "inclusive exclusive",
	TargetData: "map use_device_ptr use_device_addr", TargetEnterData: "map", TargetExitData: "map", TargetUpdate: "to from",
}

// mapTypes lists what each directive can do to a mapping.
var mapTypes = map[Kind]words{
	Target: "to from tofrom alloc", TargetData: "to from tofrom alloc", TargetEnterData: "to alloc", TargetExitData: "from release delete",
}

// attributeClauses are those that give a variable its one data-sharing attribute.
var attributeClauses = []string{"private", "firstprivate", "lastprivate", "shared", "linear", "reduction", "in_reduction", "task_reduction"}

// checkClauses checks the rules that need no more than a directive's own line.
func (r *reader) checkClauses(c *Construct) {
	for _, set := range exclusive {
		r.checkExclusive(c, set)
	}
	if needed := required[c.outermost().Kind].list(); len(needed) > 0 && !c.Clauses.Has(needed...) {
		r.Sema.Errorf(c.nameRange, "'#pragma omp %s' needs a clause %s", c.Name, oneOf(needed))
		c.isBroken = true
	}
	attributes := map[*ast.Symbol]*Clause{}
	for _, clause := range c.Clauses {
		if problem := c.problemWith(clause); problem != "" {
			r.Sema.Errorf(clause.Range, "%s", problem)
		}
		for _, item := range clause.Items {
			if problem := problemWithItem(clause.Name, item); problem != "" {
				r.Sema.Errorf(item.Range, "'%s' cannot be in a '%s' clause: %s", item.Range.Text(), clause.Name, problem)
			}
			if slices.Contains(attributeClauses, clause.Name) {
				r.checkOneAttribute(attributes, clause, item)
			}
		}
	}
}

func (r *reader) checkExclusive(c *Construct, set words) {
	first := c.Clauses.Find(set.list()...)
	for _, clause := range c.Clauses {
		if first != nil && set.has(clause.Name) && clause.Name != first.Name {
			r.Sema.Errorf(clause.Range, "'%s' cannot be used together with '%s'", clause.Name, first.Name)
			c.isBroken = true
		}
	}
}

func (r *reader) checkOneAttribute(attributes map[*ast.Symbol]*Clause, clause *Clause, item Item) {
	earlier := attributes[item.Symbol]
	attributes[item.Symbol] = clause
	if earlier == nil {
		return
	}
	isRepeat := earlier.Name == clause.Name && words("private firstprivate lastprivate shared").has(clause.Name)
	if both := words("firstprivate lastprivate"); !isRepeat && (!both.has(earlier.Name) || !both.has(clause.Name)) {
		r.Sema.Report(diag.Errorf(item.Range, "'%s' cannot be in both a '%s' and a '%s' clause", item.Symbol.Name, earlier.Name, clause.Name).
			WithNote(find(earlier.Items, item.Symbol).Range, "it was first named here"))
	}
}

// problemWith says what is wrong with a clause beside the others, or returns "".
func (c *Construct) problemWith(clause *Clause) string {
	kind, all := c.outermost().Kind, c.Clauses
	switch clause.Name {
	case "if":
		return c.problemWithIf(clause)
	case "schedule":
		if all.HasModifier("schedule", "nonmonotonic") && (all.Has("ordered") || all.HasModifier("schedule", "monotonic")) {
			return "a 'nonmonotonic' schedule cannot be 'monotonic' or 'ordered' too"
		}
	case "ordered":
		if clause.Number > 0 && int(clause.Number) < all.Number("collapse") {
			return "'ordered' must cover at least as many loops as 'collapse'"
		}
	case "simdlen":
		if all.Has("safelen") && all.Number("simdlen") > all.Number("safelen") {
			return "'simdlen' cannot be greater than 'safelen'"
		}
	case "depend":
		return problemWithDependence(kind, clause.Keyword)
	case "nowait":
		if kind == TaskWait && !all.Has("depend") {
			return "a taskwait can be 'nowait' only if it has a 'depend' clause"
		}
	case "hint":
		if kind == Critical && c.Argument == "" && clause.Number != 0 {
			return "a critical section with a hint needs a name, as in 'critical(name)'"
		}
	case "fail", "weak":
		if !all.Has("compare") {
			return "'" + clause.Name + "' is only for 'atomic compare'"
		}
	case "acquire", "release":
		return c.problemWithOrder(clause.Name)
	case "reduction":
		return c.problemWithReduction(clause)
	case "map":
		return c.problemWithMap(clause)
	}
	return ""
}

func (c *Construct) problemWithIf(clause *Clause) string {
	if clause.Keyword != "" && !slices.Contains(partsOf(c.Name), Kind(clause.Keyword)) {
		return "'" + clause.Keyword + "' is no part of '#pragma omp " + c.Name + "'"
	}
	for _, other := range c.Clauses[:slices.Index(c.Clauses, clause)] {
		if other.Name == "if" && (other.Keyword == clause.Keyword || other.Keyword == "" || clause.Keyword == "") {
			return "each part of a directive can have only one 'if' clause"
		}
	}
	return ""
}

func (c *Construct) problemWithReduction(clause *Clause) string {
	switch isScan := slices.Contains(clause.Modifiers, "inscan"); {
	case !isScan && len(c.scanned()) > 0:
		return "if one reduction of a loop is 'inscan', all must be"
	case isScan && (!c.innermost().is(For, Simd) || c.leaf(Distribute) != nil):
		return "an 'inscan' reduction is only for 'for' and 'simd' loops"
	case isScan && c.Clauses.Has("schedule", "ordered"):
		return "a loop with an 'inscan' reduction cannot have a 'schedule' or an 'ordered' clause"
	case slices.Contains(clause.Modifiers, "task") && (c.IsSimd || !c.innermost().is(Parallel, For, Sections, Scope)):
		return "a 'task' reduction is only for 'parallel' and worksharing constructs, without 'simd'"
	}
	return ""
}

func problemWithDependence(kind Kind, dependence string) string {
	switch isDoacross := dependence == "source" || dependence == "sink"; {
	case kind == Ordered && !isDoacross:
		return "a dependence of '#pragma omp ordered' must be 'source' or 'sink'"
	case kind != Ordered && isDoacross:
		return "a '" + dependence + "' dependence is only for '#pragma omp ordered'"
	case kind == TaskWait && dependence == "mutexinoutset":
		return "a taskwait cannot have a 'mutexinoutset' dependence"
	}
	return ""
}

func (c *Construct) problemWithOrder(order string) string {
	switch reads := c.Clauses.Has("read"); {
	case !c.outermost().is(AtomicAccess) || c.Clauses.Has("capture", "compare"):
	case reads && order == "release":
		return "an atomic read cannot be 'release'; did you mean 'acquire'?"
	case !reads && order == "acquire":
		return "an atomic write or update cannot be 'acquire'; did you mean 'release'?"
	}
	return ""
}

func (c *Construct) problemWithMap(clause *Clause) string {
	allowed := mapTypes[c.outermost().Kind]
	for _, modifier := range clause.Modifiers {
		if !allowed.has(modifier) && !words("always close present").has(modifier) {
			return "a map on '#pragma omp " + c.Name + "' must be " + oneOf(allowed.list())
		}
	}
	return ""
}

// problemWithItem says why a variable cannot be in a clause, or returns "".
func problemWithItem(clause string, item Item) string {
	s := item.Symbol
	switch {
	case clause == "copyin" && !s.IsThreadLocal:
		return "it is not threadprivate"
	case !slices.Contains(attributeClauses, clause):
	case s.IsThreadLocal:
		return "it is threadprivate"
	case clause == "shared":
	case !item.First.Type().IsComplete():
		return "its type " + s.Type.Quoted() + " is incomplete"
	case clause != "firstprivate" && item.First.Type().Has(types.Const):
		return "it is const"
	}
	return ""
}

package remedy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
)

// A lock lets the rivals take turns, in any order. Whether that order shows in the result cannot be left to a trial:
// hash = hash * 31 + a[i] gives one result in every order if all the elements happen to be equal. So this file reads
// it from the form of the statements, which holds for every input.

// A Sway says how much the order of some rivals bears on what a program computes.
type Sway uint8

// The sways, from the least to the most.
const (
	// Commutes is for changes that give the same in any order, with nothing that looks at a value in between.
	Commutes Sway = iota
	// Shows is for those with a read in between, or a store that takes no account of the old value.
	// Threads that share a queue do that on purpose.
	Shows
	// Compounds is for arithmetic on the old value that gives another number in another order.
	Compounds
)

// An Order is a Sway with its reason.
type Order struct {
	Sway Sway
	// Use is a rival that has that sway. It is nil if they commute, or if a library makes the access.
	Use *outline.Use
	// operator is the one that all the changes have, if they commute.
	operator string
}

// Order returns that of a race's rivals.
func (p *Problem) Order() Order {
	rivals := p.rivals()
	if rivals == nil {
		return Order{Sway: Shows}
	}
	t := newTracing(rivals)
	var order Order
	for _, store := range those(rivals, writes) {
		operator := t.operatorOf(store)
		if operator == "" || operator == copied {
			continue
		}
		order.operator = joined(order.operator, operator)
		if order.operator == mixed && isNumber(store) {
			return Order{Sway: Compounds, Use: store}
		}
	}
	showing := those(rivals, func(use *outline.Use) bool { return t.shows(use) || p.maySkipEffects(use) })
	if len(showing) > 0 {
		firstRead := slices.IndexFunc(showing, func(use *outline.Use) bool { return use.Reads })
		return Order{Sway: Shows, Use: showing[max(firstRead, 0)]}
	}
	return order
}

// maySkipEffects reports whether the old value decides if something else is changed, as in ok = ok && save(i).
func (p *Problem) maySkipEffects(use *outline.Use) bool {
	if use.Operator != "&&" && use.Operator != "||" {
		return false
	}
	isChanged := func(other *outline.Use) bool { return other.IsConditional && other.Writes }
	hasEffects := func(call *outline.Call) bool { return call.IsConditional && p.hasEffects(call) }
	return slices.ContainsFunc(use.Stmt.Uses, isChanged) || slices.ContainsFunc(use.Stmt.Calls, hasEffects)
}

// hasEffects reports whether a call prints, or changes something that outlives it, as far as the program's text shows.
func (p *Problem) hasEffects(call *outline.Call) bool {
	isLasting := func(use *outline.Use) bool { return use.Writes && (use.IsIndirect || use.Variable.IsStatic) }
	return call.IsOutput() || slices.ContainsFunc(p.Program.Reached(call.Name), func(f *outline.Function) bool {
		prints := slices.ContainsFunc(f.Body.AllCalls(), (*outline.Call).IsOutput)
		return prints || slices.ContainsFunc(f.Body.AllUses(), isLasting)
	})
}

// orderWithin returns the order with the most sway, of all the races that a lock around some spans would hide.
func (p *Problem) orderWithin(spans []span) Order {
	var called []*outline.Function
	for _, s := range spans {
		called = append(called, p.callees(s)...)
	}
	isCovered := func(side Side) bool {
		isInSpan := slices.ContainsFunc(spans, func(s span) bool { return s.contains(side.Stmt) })
		return isInSpan || slices.Contains(called, side.Stmt.Function)
	}
	worst := p.Order()
	for _, other := range p.races {
		if !slices.ContainsFunc(other.Sides, isCovered) {
			continue
		}
		if order := other.Order(); order.Sway > worst.Sway {
			worst = order
		}
	}
	return worst
}

// proviso returns what a cure that leaves the order to the schedule must say of that, or "".
func (o Order) proviso() string {
	switch {
	case o.Sway != Commutes:
		return "The schedule still decides which thread comes first, and with another input that may show."
	case strings.HasPrefix(o.operator, "+ %"):
		return "The order of the additions does not matter as long as no term is negative, and no sum overflows."
	case strings.HasPrefix(o.operator, "* %"):
		return "The order of the multiplications does not matter as long as no product overflows."
	case o.operator == "gcd":
		return "The order in which the divisor is taken does not matter as long as no number is negative."
	}
	return ""
}

func isNumber(use *outline.Use) bool {
	return use.Type.Class == outline.Integer || use.Type.Class == outline.Floating
}

// A value comes from the old one by an operator, which is one of [outline.Use]'s Term, or else "" if it does not.
const (
	copied = "="
	// mixed stands for several operators, and for any that is not known to commute.
	mixed = "?"
)

// joined returns the operator for two that are applied in turn, or that different threads apply.
func joined(a, b string) string {
	switch {
	case a == "" || a == copied || a == b:
		return cmp.Or(b, a)
	case b == "" || b == copied:
		return a
	}
	return mixed
}

// A tracing follows the old value from the rivals that read it to those that write, also through local variables,
// as in old = total; total = old + x.
type tracing struct {
	rivals []*outline.Use
	// held has the operator by which each such variable comes from the old value.
	held map[*outline.Variable]string
}

func newTracing(rivals []*outline.Use) *tracing {
	t := &tracing{rivals: rivals, held: map[*outline.Variable]string{}}
	var pending []*outline.Stmt
	for _, use := range rivals {
		pending = append(pending, use.Stmt)
	}
	// An operator only ever grows, from "" to mixed, so this ends.
	for i := 0; i < len(pending); i++ {
		for _, v := range t.localsSetBy(pending[i]) {
			operator := joined(t.held[v], t.operatorIn(pending[i]))
			if operator == t.held[v] {
				continue
			}
			t.held[v] = operator
			for _, use := range v.Uses {
				pending = append(pending, use.Stmt)
			}
		}
	}
	return t
}

// localsSetBy returns the local variables, other than the rivals', that a statement declares or assigns as a whole.
func (t *tracing) localsSetBy(s *outline.Stmt) []*outline.Variable {
	set := slices.Clone(s.Declares)
	for _, use := range s.Uses {
		if use.Writes && use.IsWhole && !use.Variable.IsStatic && !slices.Contains(t.rivals, use) {
			set = append(set, use.Variable)
		}
	}
	return set
}

// readsOld reports whether a use reads the old value, or one that comes from it.
func (t *tracing) readsOld(use *outline.Use) bool {
	return use.Reads && (slices.Contains(t.rivals, use) || use.IsWhole && t.held[use.Variable] != "")
}

// operatorIn returns that by which the value of a statement comes from the old one.
func (t *tracing) operatorIn(s *outline.Stmt) string {
	sources := those(s.Uses, t.readsOld)
	if len(sources) == 0 {
		return ""
	}
	source := sources[0]
	// An update may name the old value twice, as in x = y > x ? y : x. Anything else that does so is no update.
	if len(sources) > 1 && commonOperator(sources) == "" {
		return mixed
	}
	operator := cmp.Or(source.Operator, source.Term, mixed)
	if source.Step != 0 {
		operator = "+"
	}
	if strings.Contains(operator, "%") && !hasFixedModulus(s, operator) {
		return mixed
	}
	return joined(t.held[source.Variable], operator)
}

// hasFixedModulus reports whether all the threads that run a statement take its remainder by the same number.
func hasFixedModulus(s *outline.Stmt, operator string) bool {
	return every(s.Uses, func(use *outline.Use) bool {
		return !strings.HasSuffix(operator, "% "+use.Variable.Name) || isSetBeforehand(use)
	})
}

// isSetBeforehand reports whether a use is of a variable that only code outside its region sets, or else only main.
func isSetBeforehand(use *outline.Use) bool {
	v := use.Variable
	if region := use.Stmt.Enclosing((*outline.Stmt).IsRegion); region != nil {
		return !v.IsDeclaredIn(region) && !slices.ContainsFunc(region.UsesOf(v), mayChange)
	}
	isInMain := func(change *outline.Use) bool { return change.Stmt.Function.Name == "main" }
	return v.IsGlobal() && every(those(v.Uses, mayChange), isInMain)
}

// operatorOf returns that by which a rival stores a new value. Any operation commutes with itself, so one that takes
// nothing but the old value and constants, such as x = x * 2 + 1, has its own text for an operator.
func (t *tracing) operatorOf(store *outline.Use) string {
	s := store.Stmt
	operator := joined(store.Operator, t.operatorIn(s))
	if operator != "" && !isUpdate(store) && t.readsElsewhere(store) {
		return mixed
	}
	isOwn := func(use *outline.Use) bool { return use.IsWhole && use.Variable == store.Variable }
	if operator == mixed && s.Kind == outline.Expression && len(s.Calls) == 0 && every(s.Uses, isOwn) {
		return s.Range.Text()
	}
	return operator
}

// readsElsewhere reports whether the old value for a store may come from another element, as in a[i] = a[i - 1] * 2.
func (t *tracing) readsElsewhere(store *outline.Use) bool {
	return slices.ContainsFunc(t.rivals, func(source *outline.Use) bool {
		isHeld := func(v *outline.Variable) bool { return len(store.Stmt.UsesOf(v)) > 0 }
		feeds := source.Stmt == store.Stmt || slices.ContainsFunc(t.heldBy(source.Stmt), isHeld)
		return source.Reads && feeds && source.Range.Text() != store.Range.Text()
	})
}

// shows reports whether a rival lets the order show: it does more than take part in making the next value.
func (t *tracing) shows(use *outline.Use) bool {
	if isUpdate(use) {
		return false
	}
	if use.Escapes || !t.isLink(use.Stmt) {
		return true
	}
	for _, v := range t.heldBy(use.Stmt) {
		if !every(v.Uses, func(other *outline.Use) bool { return !other.Escapes && t.isLink(other.Stmt) }) {
			return true
		}
	}
	return false
}

// heldBy returns the variables that a statement passes the old value to, and those that these pass it to.
func (t *tracing) heldBy(s *outline.Stmt) []*outline.Variable {
	holders := t.localsSetBy(s)
	for i := 0; i < len(holders); i++ {
		for _, use := range holders[i].Uses {
			for _, v := range t.localsSetBy(use.Stmt) {
				holders = appendNew(holders, v)
			}
		}
	}
	return holders
}

// isLink reports whether all that a statement does is to make one value from the old one, for a rival or a local
// variable, in a way that commutes.
func (t *tracing) isLink(s *outline.Stmt) bool {
	stores := those(s.Uses, writes)
	isPlain := s.Kind == outline.Expression || s.Kind == outline.Declaration
	handsOn := func(store *outline.Use) bool { return store.Reads && store.Step != 0 && !isUpdate(store) } // f(n++)
	if !isPlain || len(stores)+len(s.Declares) != 1 || slices.ContainsFunc(stores, handsOn) {
		return false
	}
	operator := t.operatorIn(s)
	if len(t.localsSetBy(s)) == 0 {
		if !slices.Contains(t.rivals, stores[0]) {
			return false
		}
		operator = t.operatorOf(stores[0])
	}
	return operator != "" && operator != mixed
}

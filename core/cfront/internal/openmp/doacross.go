package openmp

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
)

// checkSinks checks that each sink of a doacross names the counters of its loops, in order.
func (r *reader) checkSinks(c *Construct) {
	outer := c.enclosing()
	if outer == nil || outer.Nest == nil || outer.Clauses.Number(ClauseOrdered) == 0 {
		return
	}
	loops := outer.Nest.Loops
	for _, clause := range c.Clauses {
		if clause.Keyword != KeySink {
			continue
		}
		if len(clause.Items) != len(loops) {
			r.Sema.Errorf(clause.Range, "a sink must name the counter of each of the %d ordered loops", len(loops))
			continue
		}
		for i, loop := range loops {
			r.bindOffset(&clause.Items[i], loop)
		}
	}
}

// bindOffset turns the offset in a sink into a distance of the loop's counter.
func (r *reader) bindOffset(item *Item, loop *CanonicalLoop) {
	switch {
	case item.First == nil: // It is "omp_cur_iteration - 1".
		item.Step = r.Sema.Unary(token.Minus, loop.Step, item.Range)
	case item.Symbol == loop.Counter:
		item.Step = r.distance(loop.Counter.Type, item.Step)
	case item.Symbol != nil:
		r.Sema.Errorf(item.Range, "expected the loop counter '%s' here", loop.Counter.Name)
	}
}

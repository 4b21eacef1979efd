package parser

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// Names let a short text describe a type that is endless, very deep, or
// exponentially long when written out. These checks refuse such types, so that
// all other code may walk types by recursion.

// maxAliasParts bounds the types within one that is named but is no struct,
// since it is printed in full wherever it is used.
const maxAliasParts = diag.MaxNesting

// checkAlias refuses %name = type T if T, with the aliases in it written out, is too large.
func (p *parser) checkAlias(name token, t *ir.Type) {
	parts := 0
	var count func(*ir.Type) *ir.Type
	count = func(part *ir.Type) *ir.Type {
		parts++
		if parts > maxAliasParts {
			p.fail(p.rangeOf(name),
				"written out, this type has more parts than the limit of %d levels allows", diag.MaxNesting)
		}
		return part.Map(count)
	}
	count(t)
}

// checkStructs refuses a struct that holds itself or is nested too deeply.
func (p *parser) checkStructs() {
	heights := typeHeights{}
	for _, t := range p.module.Structs {
		if problem := heights.measure(t, 0); problem != "" {
			p.report(t.Range(), "'%s' %s", t.Range().Text(), problem)
			return
		}
	}
}

// typeHeights has the levels of each aggregate, or -1 while it is being measured.
type typeHeights map[*ir.Type]int

// measure enters the height of t, which lies at some depth within another type, or says what is wrong with it.
func (heights typeHeights) measure(t *ir.Type, depth int) (problem string) {
	switch known := heights[t]; {
	case known < 0:
		return "holds itself, so it would have no end; hold a 'ptr' instead"
	case depth+known > diag.MaxNesting:
		return fmt.Sprintf("is nested deeper than the limit of %d levels", diag.MaxNesting)
	case known > 0 || !t.IsAggregate():
		return ""
	}
	members := t.Fields()
	if t.Kind() == ir.ArrayKind {
		members = []*ir.Type{t.Elem()}
	}
	heights[t] = -1
	tallest := 0
	for _, member := range members {
		if problem := heights.measure(member, depth+1); problem != "" {
			return problem
		}
		tallest = max(tallest, heights[member])
	}
	heights[t] = tallest + 1
	return ""
}

package remedy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
	"github.com/heddle-ir/heddle/playground/internal/cure/edit"
)

func criticalOf(s *outline.Stmt) *outline.Stmt {
	return s.Enclosing(func(outer *outline.Stmt) bool { return outer.Is("critical") })
}

// makeCritical puts the sides of a race into one critical section, if the order in which threads pass it cannot matter.
func makeCritical(p *Problem) []Remedy {
	if !p.isInOpenMP() || p.isBetweenLanes() {
		return nil
	}
	first, second := criticalOf(p.Sides[0].Stmt), criticalOf(p.Sides[1].Stmt)
	if first != nil && second != nil {
		return renameCritical(first, second, p.Order())
	}
	directive := "#pragma omp critical"
	name := ""
	if existing := cmp.Or(first, second); existing != nil && existing.Pragma.CriticalName != "" {
		name = existing.Pragma.CriticalName
		directive += "(" + name + ")"
	}
	isSection := func(s *outline.Stmt) bool { return s.Is("critical") && s.Pragma.CriticalName == name }
	isHeldAt := func(s *outline.Stmt) bool { return s.Enclosing(isSection) != nil }
	spans := p.guardedSpans()
	order := p.orderWithin(spans)
	if order.Sway != Commutes {
		return nil
	}
	r := Remedy{IsSure: true, Proviso: order.proviso()}
	for _, s := range spans {
		s = s.closed()
		if !p.transforms(s) || len(s.exits()) > 0 {
			return nil
		}
		if slices.ContainsFunc(p.Sides, func(side Side) bool { return s.contains(criticalOf(side.Stmt)) }) {
			return nil
		}
		if criticalOf(s.first) != nil {
			continue
		}
		if p.mayLockTwice(s, spans, isSection, isHeldAt) {
			return nil
		}
		r.addPlace(s.first.Range, "put '"+directive+"' before the update", "put '"+directive+"' before each update")
		r.Changes = append(r.Changes, edit.Govern(s.first, s.last, directive)...)
	}
	return []Remedy{r}
}

// renameCritical gives a critical section the name of another, so that they keep each other out. The author has chosen
// to let the threads take turns, as with a mutex.
func renameCritical(a, b *outline.Stmt, order Order) []Remedy {
	if order.Sway == Compounds {
		return nil
	}
	if a.Range.Start > b.Range.Start {
		a, b = b, a
	}
	if a.Pragma.CriticalName == b.Pragma.CriticalName || !edit.IsWrittenOut(b.Pragma) || len(b.Pragma.Clauses) > 0 {
		return nil
	}
	name := b.Pragma.Line
	name.Start += int32(strings.Index(name.Text(), "critical"))
	text := "critical"
	if a.Pragma.CriticalName != "" {
		text += "(" + a.Pragma.CriticalName + ")"
	}
	return []Remedy{{
		Words: "change '" + name.Text() + "' to '" + text + "'", At: name,
		Changes: []edit.Change{{At: name, Text: text}}, IsSure: true, Proviso: order.proviso(),
	}}
}

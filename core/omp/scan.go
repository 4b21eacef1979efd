package omp

import "github.com/heddle-ir/heddle/core/ir"

// A Scan makes the reductions of a loop into prefix sums. Each iteration runs
// Input, which adds its terms to the variables, and then the nest's Body, where
// they hold the result so far: with those terms, unless the scan is Exclusive.
// It is for [Builder.Loop], and for a [Builder.For] with no Schedule or order.
type Scan struct {
	Input     func()
	Exclusive bool
}

// scanning returns the nest for a scan, which inOrder lets add to the originals one iteration at a time.
func (b *Builder) scanning(env *environment, nest Nest, inOrder func(body func())) Nest {
	scan := nest.Scan
	body := nest.Body
	partials := env.partials
	if nest.Simd != nil {
		threadsInOrder := inOrder
		inOrder = func(body func()) { threadsInOrder(func() { b.OrderedSimd(body) }) }
	}
	env.partials = nil // Nothing is left to combine at the end.
	nest.Body = func() {
		for _, p := range partials {
			b.initialize(p, p.private, p.original)
		}
		b.emit(scan.Input)
		inOrder(func() {
			for _, p := range partials {
				b.accumulate(p, scan.Exclusive)
			}
		})
		body()
	}
	return nest
}

// accumulate adds the private copy to the original, and gives it that one's new or earlier value.
func (b *Builder) accumulate(p partial, isExclusive bool) {
	if !isExclusive {
		b.combine(p, p.original, p.private)
		b.copy(p.Elem, p.count, p.private, p.original)
		return
	}
	b.elementwise(p, p.original, p.private, func(total, term ir.Value) {
		element := partial{Reduction: p.Reduction}
		earlier := b.Local(p.Elem, p.Var.Name+".earlier")
		b.copy(p.Elem, nil, earlier, total)
		b.combine(element, total, term)
		b.copy(p.Elem, nil, term, earlier)
	})
}

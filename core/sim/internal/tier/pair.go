package tier

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// This file is Dekker's arithmetic on pairs, as in package libm. It is slower than the short numbers of number.go, but
// needs no thought for each use. Each result has locals of its own. Nothing here may be near overflow or underflow.

// ordinaryArguments declares the parameters of a helper that takes some doubles, and returns those. It fails
// unless each is 0 or of a size that keeps a product of four, and its tail, far from overflow and underflow.
func (b *builder) ordinaryArguments(names ...string) (x []double) {
	b.params(wasm.I32, "base")
	b.params(wasm.I64, names...)
	for _, name := range names {
		b.failUnless(argument(name).isZeroOrBetween(0x1p-200, 0x1p200))
		x = append(x, argument(name))
	}
	return x
}

// unique returns a name for a new local.
func (b *builder) unique(name string) string { return fmt.Sprint(name, len(b.out.Locals)) }

// hold is keep with a new local.
func (b *builder) hold(x double) double { return b.keep(b.unique("t"), x) }

func unpaired(x double) pair { return pair{head: x, tail: literal(0)} }

func (p pair) negated() pair {
	return pair{head: p.head.apply("f64.neg"), tail: p.tail.apply("f64.neg")}
}

func (b *builder) eitherPair(condition wasm.Code, ifTrue, ifFalse pair) pair {
	head := b.hold(either(condition, ifTrue.head, ifFalse.head))
	return pair{head: head, tail: b.hold(either(condition, ifTrue.tail, ifFalse.tail))}
}

// sumOf is x+y exactly, in any order: Knuth's two-sum.
func (b *builder) sumOf(x, y double) pair {
	head := b.hold(x.plus(y))
	part := b.hold(head.minus(x))
	return pair{head: head, tail: b.hold(x.minus(head.minus(part)).plus(y.minus(part)))}
}

// normal returns the same sum, with a head that is all of it, rounded.
func (b *builder) normal(p pair) pair { return b.sumOf(p.head, p.tail) }

// productOf is x*y exactly, from the products of their halves.
func (b *builder) productOf(x, y double) pair {
	xHead, yHead := b.shorten(b.unique("head"), x), b.shorten(b.unique("head"), y)
	xTail, yTail := b.hold(x.minus(xHead)), b.hold(y.minus(yHead))
	head := b.hold(x.times(y))
	tail := xHead.times(yHead).minus(head).plus(xHead.times(yTail)).plus(xTail.times(yHead)).plus(xTail.times(yTail))
	return pair{head: head, tail: b.hold(tail)}
}

func (b *builder) add(p, q pair) pair {
	heads := b.sumOf(p.head, q.head)
	return pair{head: heads.head, tail: b.hold(heads.tail.plus(p.tail).plus(q.tail))}
}

func (b *builder) multiply(p, q pair) pair {
	heads := b.productOf(p.head, q.head)
	return pair{head: heads.head, tail: b.hold(heads.tail.plus(p.head.times(q.tail)).plus(p.tail.times(q.sum())))}
}

// excess returns what a normal pair has over x*y, which is nearly as much.
func (b *builder) excess(p pair, x, y double) double {
	product := b.productOf(x, y)
	return p.head.minus(product.head).minus(product.tail).plus(p.tail)
}

// divide is long division with two digits, each a double.
func (b *builder) divide(p, q pair) pair {
	p, q = b.normal(p), b.normal(q)
	first := b.hold(p.head.over(q.head))
	left := b.excess(p, first, q.head).minus(first.times(q.tail))
	return pair{head: first, tail: b.hold(left.over(q.head))}
}

// root improves that of the head by one step of Newton's method. For 0 its tail is a NaN.
func (b *builder) root(p pair) pair {
	p = b.normal(p)
	first := b.hold(p.head.apply("f64.sqrt"))
	return pair{head: first, tail: b.hold(b.excess(p, first, first).over(first.by(2)))}
}

// rounded is round within the usual tolerance. It fails if there is a NaN.
func (b *builder) rounded(p pair) double { return b.round(p, p.head.abs().by(tolerance)) }

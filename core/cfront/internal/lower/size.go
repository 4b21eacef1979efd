package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// This file computes sizes that depend on variable-length arrays. C evaluates a length once, where the
// type is declared, so the value is kept for as long as that scope is open.

// evaluateBounds works out the lengths of the arrays that a type is the first to mention.
func (l *Lowerer) evaluateBounds(t *types.Type) {
	for ; t != nil; t = t.Elem {
		if t.Bound != nil {
			l.length(t)
		}
	}
}

// length returns the length of an array, which it evaluates if this is the first mention.
func (l *Lowerer) length(t *types.Type) ir.Value {
	bound := t.Bound
	if bound == nil || bound.Length == nil {
		return i64(max(t.Len, 0))
	}
	if l.lengths[bound] == nil {
		l.lengths[bound] = l.Value(bound.Length.(ast.Expr))
		l.reached = append(l.reached, bound)
	}
	return l.lengths[bound]
}

// Count returns how many elements of [Lowerer.Type] a variable-length array has, and nil for any other type.
func (l *Lowerer) Count(t *types.Type) (count ir.Value) {
	for ; t.IsVLA(); t = t.Elem {
		if count == nil {
			count = l.length(t)
		} else {
			count = l.times(count, l.length(t))
		}
	}
	return count
}

// SizeOf returns the size of a type, which may be known only at run time.
func (l *Lowerer) SizeOf(t *types.Type) ir.Value {
	if count := l.Count(t); count != nil {
		elemSize := l.target.Layout.Size(l.Type(t))
		return l.times(count, i64(int64(elemSize)))
	}
	return i64(t.Size())
}

// times multiplies two sizes or offsets.
func (l *Lowerer) times(x, y ir.Value) ir.Value {
	switch {
	case x == i64(0) || y == i64(1):
		return x
	case x == i64(1):
		return y
	}
	return l.Binary(ir.OpMul, x, y).With(ir.NoSignedWrap).Named("size")
}

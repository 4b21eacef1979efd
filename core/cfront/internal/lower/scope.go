package lower

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
)

// scopes is what the open blocks have declared that takes more than an address.
type scopes struct {
	cleanups []cleanup
	// enclosures has, for each open [Lowerer.Enclose], how many cleanups are older.
	enclosures []int
	// lengths has the value of each array bound that has been reached, and reached their order.
	lengths map[*types.Bound]ir.Value
	reached []*types.Bound
	// extent is the source of the innermost scope.
	extent diag.Range
}

// A cleanup is what leaving the scope of a variable takes.
type cleanup struct {
	symbol *ast.Symbol
	// stack is the stack pointer from before a variable-length array, or nil.
	stack ir.Value
}

// A scope is the extent of the outer ones, to go back to.
type scope struct {
	cleanups, reached int
	extent            diag.Range
}

// openScope opens that of the statement in hand.
func (l *Lowerer) openScope() scope {
	outer := scope{len(l.cleanups), len(l.reached), l.extent}
	l.extent = l.Range
	return outer
}

func (l *Lowerer) closeScope(outer scope) {
	l.unwind(l.cleanups[outer.cleanups:])
	for _, bound := range l.reached[outer.reached:] {
		delete(l.lengths, bound)
	}
	l.cleanups = l.cleanups[:outer.cleanups]
	l.reached = l.reached[:outer.reached]
	l.extent = outer.extent
}

// unwind makes the code of some cleanups, last first.
func (l *Lowerer) unwind(cleanups []cleanup) {
	if stack := l.callCleanups(cleanups); stack != nil {
		l.callIntrinsic("llvm.stackrestore", []*ir.Type{ir.Ptr}, stack)
	}
}

// unwindForReturn leaves the stack to the return.
func (l *Lowerer) unwindForReturn() { l.callCleanups(l.cleanups) }

// callCleanups calls the functions of some cleanups, and returns their oldest stack pointer.
func (l *Lowerer) callCleanups(cleanups []cleanup) (stack ir.Value) {
	for _, c := range slices.Backward(cleanups) {
		if f := c.symbol.Cleanup; f != nil {
			l.callWith(l.global(f), l.signatureOf(f), []ir.Value{l.Storage(c.symbol)}, nil)
		}
		stack = cmp.Or(c.stack, stack)
	}
	return stack
}

// Enclose calls body with a function that makes the code for leaving it early:
// the cleanups of the variables then in scope, but for those of an inner Enclose.
func (l *Lowerer) Enclose(body func(unwind func())) {
	depth := len(l.enclosures)
	l.enclosures = append(l.enclosures, len(l.cleanups))
	body(func() {
		end := len(l.cleanups)
		if len(l.enclosures) > depth+1 {
			end = l.enclosures[depth+1]
		}
		l.unwind(l.cleanups[l.enclosures[depth]:end])
	})
	l.enclosures = l.enclosures[:depth]
}

func (l *Lowerer) declareLocal(symbol *ast.Symbol) {
	if symbol.Linkage != ast.NoLinkage {
		return
	}
	defer l.at(l.at(symbol.Range))
	l.evaluateBounds(symbol.Type)
	switch {
	case symbol.Kind != ast.Variable:
		return
	case symbol.IsStatic:
		// Its initialiser may hold the addresses of this function's labels.
		l.global(symbol)
		l.define(l.globals[symbol])
		return
	}
	var stack ir.Value
	if symbol.Type.IsVLA() {
		stack = l.callIntrinsic("llvm.stacksave", []*ir.Type{ir.Ptr}).Named("stack")
	}
	if home := l.allocate(symbol, symbol.Name); symbol.Init != nil {
		l.initialize(home, symbol.Init)
	}
	if symbol.NeedsCleanup() {
		l.cleanups = append(l.cleanups, cleanup{symbol, stack})
	}
}

// allocate gives an automatic variable its place.
func (l *Lowerer) allocate(symbol *ast.Symbol, name string) place {
	var slot *ir.Instr
	if count := l.Count(symbol.Type); count != nil {
		slot = l.Alloca(l.Type(symbol.Type), count).Named(name)
		slot.Align = l.AlignOf(symbol)
	} else {
		slot = l.fixedSlot(symbol, name)
	}
	slot.Declared = l.Declaration(symbol, l.extent)
	l.storage[symbol] = new(ir.Value(slot))
	return l.variable(symbol)
}

func (l *Lowerer) alignedLocal(t *ir.Type, name string, align uint64) *ir.Instr {
	slot := l.Local(t, name)
	if slot.Op == ir.OpAlloca {
		slot.Align = align
	}
	return slot
}

// temporary returns a place for a value that has no variable.
func (l *Lowerer) temporary(t *types.Type) place {
	t = t.Unqualified()
	return natural(l.alignedLocal(l.Type(t), "__tmp", uint64(t.Align())), t, "")
}

// Storage returns where a variable is now: an alloca, a global that may be
// thread-local, or what it is bound to. It is nil before a local's declaration.
func (l *Lowerer) Storage(symbol *ast.Symbol) ir.Value {
	if address := l.storage[symbol]; address != nil {
		return *address
	} else if symbol.IsAutomatic() {
		return nil
	}
	return l.global(symbol)
}

// evaluateBounds works out the lengths of the arrays that a type is the first to mention.
func (l *Lowerer) evaluateBounds(t *types.Type) {
	for ; t != nil; t = t.Elem {
		if t.Bound != nil {
			l.length(t)
		}
	}
}

// length returns that of an array.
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
		return l.times(count, i64(int64(l.target.Layout.Size(l.Type(t)))))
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

func (l *Lowerer) callIntrinsic(family string, overloads []*ir.Type, args ...ir.Value) *ir.Instr {
	return l.Call(intrinsic.Declare(l.module, family, overloads...), args...)
}

package remedy

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/outline"
)

// This file has the small questions about statements, uses and lists that all the families ask.

// neighbours returns the statements of one block that hold two others, in the order of the text.
// They are nil if there is no such block, or if one statement of it has both.
func neighbours(a, b *outline.Stmt) (earlier, later *outline.Stmt) {
	if a.Contains(b) || b.Contains(a) || a.Function != b.Function {
		return nil, nil
	}
	block := a.Enclosing(func(s *outline.Stmt) bool { return s.Contains(b) })
	if block.Kind != outline.Block {
		return nil, nil
	}
	earlier, later = childWith(block, a), childWith(block, b)
	if earlier.Index() > later.Index() {
		return later, earlier
	}
	return earlier, later
}

// childWith returns the child of a statement that is or has another.
func childWith(parent, inner *outline.Stmt) *outline.Stmt {
	for inner.Parent != parent {
		inner = inner.Parent
	}
	return inner
}

func isTest(s *outline.Stmt) bool { return s.Kind == outline.If || s.Kind == outline.Switch }

func writes(use *outline.Use) bool    { return use.Writes }
func isUpdate(use *outline.Use) bool  { return use.Operator != "" }
func mayChange(use *outline.Use) bool { return use.Writes || use.Escapes }

// ownUses returns the uses of a variable's own bytes. An access through a pointer counts as none.
func ownUses(s *outline.Stmt, v *outline.Variable) []*outline.Use {
	return those(s.UsesOf(v), func(use *outline.Use) bool { return !use.IsIndirect })
}

// commonOperator returns the operator if some uses are all parts of updates with the same, and otherwise "".
func commonOperator(uses []*outline.Use) string {
	if len(uses) == 0 || !every(uses, func(use *outline.Use) bool { return use.Operator == uses[0].Operator }) {
		return ""
	}
	return uses[0].Operator
}

// storeOneConstant reports whether there are writes, and they all just store the same integer.
func storeOneConstant(stores []*outline.Use) bool {
	isAlike := func(use *outline.Use) bool {
		return use.Writes && !use.Reads && use.Stored.Is(stores[0].Stored.Number)
	}
	return len(stores) > 0 && every(stores, isAlike)
}

// isThreadsOwn reports whether each thread of a region has a variable to itself.
func isThreadsOwn(v *outline.Variable, region *outline.Stmt) bool {
	return v.IsDeclaredIn(region) || slices.Contains(region.Pragma.Private, v)
}

// every reports whether all of a list pass a test.
func every[T any](list []T, test func(T) bool) bool {
	return !slices.ContainsFunc(list, func(element T) bool { return !test(element) })
}

// those returns the elements that pass a test.
func those[T any](list []T, test func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(element T) bool { return !test(element) })
}

// appendNew appends an element, unless the list has it.
func appendNew[T comparable](list []T, element T) []T {
	if slices.Contains(list, element) {
		return list
	}
	return append(list, element)
}

package rules

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// The small words in which the rules are written. Those that take a value accept nil.

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func oneOf[T comparable](item T, set ...T) bool { return slices.Contains(set, item) }

func is[T any](v any) bool {
	_, ok := v.(T)
	return ok
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

func isPowerOfTwo(n uint64) bool { return n != 0 && n&(n-1) == 0 }

// instrOf returns v if it is an instruction with one of some opcodes, and otherwise nil.
func instrOf(v ir.Value, ops ...ir.Opcode) *ir.Instr {
	if i, ok := v.(*ir.Instr); ok && i != nil && slices.Contains(ops, i.Op) {
		return i
	}
	return nil
}

// isIntOf reports whether v is an integer constant of type t.
func isIntOf(v ir.Value, t *ir.Type) bool { return is[ir.ConstInt](v) && v.Type() == t }

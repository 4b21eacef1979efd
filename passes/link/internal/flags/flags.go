// Package flags merges module flags, each by the behaviour that it states.
package flags

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A behaviour says how two flags with one key are merged. The numbers are LLVM's.
type behaviour uint64

const (
	mustAgree behaviour = iota + 1
	warn
	require
	override
	appendAll
	appendUnique
	greatest
	least
)

func (b behaviour) String() string {
	return [...]string{"", "Error", "Warning", "Require", "Override", "Append", "AppendUnique", "Max", "Min"}[b]
}

// A flag is a node that the verifier has found to be !{behaviour, key, value}.
type flag struct{ *ir.MDNode }

func (f flag) behaviour() behaviour { return behaviour(number(f.Operands[0])) }
func (f flag) key() ir.Metadata     { return f.Operands[1] }
func (f flag) value() ir.Metadata   { return f.Operands[2] }

func (f flag) withValue(value ir.Metadata, distinct bool) flag {
	operands := []ir.Metadata{f.Operands[0], f.key(), value}
	return flag{&ir.MDNode{Distinct: distinct, Operands: operands, Range: f.Range}}
}

func number(md ir.Metadata) uint64 {
	n, _ := ir.ValueOf(md).(ir.ConstInt)
	return n.Uint64()
}

// A merger holds the flags so far, and the index of each by its key. Require flags have no index.
type merger struct {
	flags []flag
	byKey map[ir.Metadata]int
	// requirements are the values of the Require flags.
	requirements map[ir.Metadata]bool
	diags        diag.List
}

// Merge returns the flags of several modules as one list.
func Merge(uniquer *ir.Uniquer, modules [][]*ir.MDNode) ([]*ir.MDNode, diag.List) {
	m := merger{byKey: map[ir.Metadata]int{}, requirements: map[ir.Metadata]bool{}}
	for _, nodes := range modules {
		isFirst := len(m.flags) == 0
		shared := map[ir.Metadata]bool{} // the keys that this module and an earlier one both have
		for _, n := range nodes {
			f := flag{uniquer.Unique(n)}
			_, isKnown := m.byKey[f.key()]
			shared[f.key()] = isKnown
			m.add(f, n.Range)
		}
		if !isFirst {
			m.zeroUnshared(shared)
			m.checkRequirements()
		}
	}
	nodes := make([]*ir.MDNode, len(m.flags))
	for i, f := range m.flags {
		nodes[i] = uniquer.Unique(f.MDNode)
	}
	return nodes, m.diags
}

// add takes in a flag that stands at a place. Its node may have been merged with one from another.
func (m *merger) add(f flag, at diag.Range) {
	i, known := m.byKey[f.key()]
	switch {
	case f.behaviour() == require:
		if !m.requirements[f.value()] {
			m.requirements[f.value()] = true
			m.flags = append(m.flags, f)
		}
	case known:
		m.flags[i] = m.merge(m.flags[i], f, at)
	default:
		m.byKey[f.key()] = len(m.flags)
		m.flags = append(m.flags, f)
	}
}

// merge returns what becomes of two flags with one key. The new one, f, stands at a place.
func (m *merger) merge(old, f flag, at diag.Range) flag {
	report := func(severity diag.Severity, format string, args ...any) {
		d := diag.Errorf(at, "the module flag '%s' conflicts with the one at %s: %s",
			f.key(), old.Range.Position(), fmt.Sprintf(format, args...))
		d.Severity = severity
		m.diags.Add(d.WithNote(old.Range, "the other one is here"))
	}
	theirs, ours := old.behaviour(), f.behaviour()
	either := func(b behaviour) bool { return theirs == b || ours == b }
	differ := !same(old.value(), f.value())
	mayMix := either(warn) && (either(least) || either(greatest))
	switch {
	case theirs == ours && differ && (ours == override || ours == mustAgree):
		report(diag.Error, "flags with the behaviour %s must have the same value", ours)
	case either(override):
		return firstWith(override, old, f)
	case theirs != ours && !mayMix:
		report(diag.Error, "their behaviours differ (%s and %s)", theirs, ours)
	case either(warn) && differ:
		report(diag.Warning, "their values differ")
	}
	byNumber := func(a, b ir.Metadata) int { return cmp.Compare(number(a), number(b)) }
	values := []ir.Metadata{old.value(), f.value()}
	switch {
	case either(least):
		return firstWith(least, old, f).withValue(slices.MinFunc(values, byNumber), false)
	case either(greatest):
		return firstWith(greatest, old, f).withValue(slices.MaxFunc(values, byNumber), false)
	case theirs == ours && (ours == appendAll || ours == appendUnique):
		joined := join(old.value().(*ir.MDNode), f.value().(*ir.MDNode), ours == appendUnique)
		return old.withValue(joined, true)
	}
	return old
}

// firstWith returns the first of two flags that has a behaviour, which one of them must have.
func firstWith(wanted behaviour, first, second flag) flag {
	if first.behaviour() == wanted {
		return first
	}
	return second
}

// join returns the operands of two lists as one. With unique, it leaves out those that it has already.
func join(a, b *ir.MDNode, unique bool) *ir.MDNode {
	joined := &ir.MDNode{Distinct: true}
	for _, operand := range slices.Concat(a.Operands, b.Operands) {
		isSame := func(md ir.Metadata) bool { return same(md, operand) }
		if !unique || !slices.ContainsFunc(joined.Operands, isSame) {
			joined.Operands = append(joined.Operands, operand)
		}
	}
	return joined
}

func same(a, b ir.Metadata) bool {
	x, y := ir.ValueOf(a), ir.ValueOf(b)
	return a == b || x != nil && ir.Identical(x, y)
}

// zeroUnshared sets to 0 each Min flag that one side lacks.
func (m *merger) zeroUnshared(shared map[ir.Metadata]bool) {
	for i, f := range m.flags {
		if f.behaviour() == least && !shared[f.key()] {
			m.flags[i] = f.withValue(ir.NewMDValue(ir.Zero(ir.ValueOf(f.value()).Type())), false)
		}
	}
}

// checkRequirements holds the flags to each Require flag, whose value is !{key, value}.
func (m *merger) checkRequirements() {
	for _, f := range m.flags {
		if f.behaviour() != require {
			continue
		}
		demand := f.value().(*ir.MDNode).Operands
		i, isPresent := m.byKey[demand[0]]
		if !isPresent || same(m.flags[i].value(), demand[1]) {
			continue
		}
		at := m.flags[i].Range
		problem := diag.Errorf(f.Range, "this requires another value of the module flag '%s' than it has at %s",
			demand[0], at.Position())
		m.diags.Add(problem.WithNote(at, "the flag is here"))
	}
}

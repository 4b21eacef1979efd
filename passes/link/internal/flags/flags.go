// Package flags merges module flags, each by the behaviour that it states.
package flags

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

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
	return flag{&ir.MDNode{Distinct: distinct, Operands: []ir.Metadata{f.Operands[0], f.key(), value}, Range: f.Range}}
}

func number(md ir.Metadata) uint64 {
	n, _ := ir.ValueOf(md).(ir.ConstInt)
	return n.Uint64()
}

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
		shared := map[ir.Metadata]bool{}
		for _, n := range nodes {
			f := flag{uniquer.Unique(n)}
			_, shared[f.key()] = m.byKey[f.key()]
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

func (m *merger) add(f flag, at diag.Range) {
	i, known := m.byKey[f.key()]
	switch {
	case f.behaviour() == require:
		if !m.requirements[f.value()] {
			m.requirements[f.value()], m.flags = true, append(m.flags, f)
		}
	case known:
		m.flags[i] = m.merge(m.flags[i], f, at)
	default:
		m.byKey[f.key()], m.flags = len(m.flags), append(m.flags, f)
	}
}

func (m *merger) merge(old, f flag, at diag.Range) flag {
	report := func(severity diag.Severity, format string, args ...any) {
		d := diag.Errorf(at, "the module flag '%s' conflicts with the one at %s: %s", f.key(), old.Range.Position(), fmt.Sprintf(format, args...))
		d.Severity = severity
		m.diags.Add(d.WithNote(old.Range, "the other one is here"))
	}
	theirs, ours := old.behaviour(), f.behaviour()
	either := func(b behaviour) bool { return theirs == b || ours == b }
	differ := !same(old.value(), f.value())
	switch {
	case theirs == ours && differ && (ours == override || ours == mustAgree):
		report(diag.Error, "flags with the behaviour %s must have the same value", ours)
	case either(override):
		return choose(theirs == override, old, f)
	case theirs != ours && (!either(warn) || !either(least) && !either(greatest)):
		report(diag.Error, "their behaviours differ (%s and %s)", theirs, ours)
	case either(warn) && differ:
		report(diag.Warning, "their values differ")
	}
	switch {
	case either(least):
		return choose(theirs == least, old, f).withValue(choose(number(f.value()) < number(old.value()), f, old).value(), false)
	case either(greatest):
		return choose(theirs == greatest, old, f).withValue(choose(number(f.value()) > number(old.value()), f, old).value(), false)
	case theirs == ours && (ours == appendAll || ours == appendUnique):
		return old.withValue(join(old.value().(*ir.MDNode), f.value().(*ir.MDNode), ours == appendUnique), true)
	}
	return old
}

func choose(first bool, a, b flag) flag {
	if first {
		return a
	}
	return b
}

func join(a, b *ir.MDNode, unique bool) *ir.MDNode {
	joined := &ir.MDNode{Distinct: true}
	for _, operand := range slices.Concat(a.Operands, b.Operands) {
		if !unique || !slices.ContainsFunc(joined.Operands, func(md ir.Metadata) bool { return same(md, operand) }) {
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

func (m *merger) checkRequirements() {
	for _, f := range m.flags {
		if f.behaviour() != require {
			continue
		}
		demand := f.value().(*ir.MDNode).Operands
		if i, ok := m.byKey[demand[0]]; ok && !same(m.flags[i].value(), demand[1]) {
			m.diags.Add(diag.Errorf(f.Range, "this requires another value of the module flag '%s' than it has at %s", demand[0], m.flags[i].Range.Position()).
				WithNote(m.flags[i].Range, "the flag is here"))
		}
	}
}

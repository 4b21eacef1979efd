package rule

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// plan decides which nodes of the target become instructions, and counts them. It fails if the target has no form at
// the types of the code.
func (m *match) plan() (made int, isValid bool) {
	m.isNeeded, m.isMade = 0, 0
	m.isNeeded.add(m.rule.target)
	for _, n := range slices.Backward(m.rule.nodes) {
		switch {
		case !m.isNeeded.has(n) || n.role == variable:
		case n.isConstant():
			if c := m.constant(n); c == nil || n.role == computed && !isAllNumbers(c) {
				return 0, false
			}
		case n.sourceUses == 0 || !m.isReusable(n):
			if _, isValid := m.operationOf(n); !isValid {
				return 0, false
			}
			made++
			m.isMade.add(n)
			for _, operand := range n.operands {
				m.isNeeded.add(operand)
			}
		}
	}
	return made, !m.mindsEnvironment(made)
}

// mindsEnvironment reports whether the rule is about floats, in a function whose arithmetic is not the one that it was
// proved for.
func (m *match) mindsEnvironment(made int) bool {
	if !slices.ContainsFunc(m.rule.Types, (*ir.Type).IsFloat) {
		return false
	}
	f := m.root.Func()
	return f == nil || known.FlushesSubnormals(f) || made > 0 && f.Attrs.Fn.Has(ir.AttrStrictFP)
}

// sharesNaN reports whether the source has floating-point arithmetic that the target does without, and that something
// else uses. The proof may have picked which NaN that gives, but the other use would see whichever it really gave.
func (m *match) sharesNaN() bool {
	showsSign := func(n *node) bool { return n.Intrinsic == "copysign" }
	canTell := m.rule.source.Type.IsFloat() || slices.ContainsFunc(m.rule.nodes, showsSign)
	return canTell && slices.ContainsFunc(m.rule.nodes, func(n *node) bool {
		isInner := n.role == operation && n.sourceUses > 0 && n != m.rule.source
		return isInner && n.choosesNaN() && !m.isKept(n) && ir.OnlyUser(m.values[n.id]) == nil
	})
}

// sharesZero is [match.sharesNaN] for the sign of a zero under nsz, in a rule that can make more of that than the sign
// of another zero.
func (m *match) sharesZero() bool {
	showsSign := func(n *node) bool { return n.Intrinsic == "copysign" || n.Op == ir.OpFDiv }
	return slices.ContainsFunc(m.rule.nodes, showsSign) && slices.ContainsFunc(m.rule.nodes, func(n *node) bool {
		isInner := n.role == operation && n.sourceUses > 0 && n != m.rule.source
		if !isInner || !n.Type.IsFloat() || m.isKept(n) {
			return false
		}
		i := m.values[n.id].(*ir.Instr)
		return i.Flags.Has(ir.NoSignedZeros) && ir.OnlyUser(i) == nil
	})
}

// isKept reports whether the target uses what a node of the source has matched.
func (m *match) isKept(n *node) bool { return m.isNeeded.has(n) && !m.isMade.has(n) }

// isReusable reports whether the target may use the instruction that a node of the source has matched. That may be
// poison more often than the node only where the source then is poison too, and the target no worse than that.
func (m *match) isReusable(n *node) bool {
	if m.isForeign.has(n) || m.isInexact.has(n) && (!n.spreads || n.mayTrap) {
		return false
	}
	return n.role != operation || !slices.ContainsFunc(n.operands, func(operand *node) bool {
		return !m.isReusable(operand)
	})
}

// growth refuses a rewrite that makes more instructions than it removes, if other uses are the cause of that.
func (m *match) growth(made int) Miss {
	if made <= 1 {
		return Miss{}
	}
	var buffer [maxChoices]*ir.Instr
	removed := append(buffer[:0], m.root)
	var miss Miss
	for _, n := range slices.Backward(m.rule.nodes) {
		if n.role != operation || n.sourceUses == 0 || n == m.rule.source || m.isKept(n) {
			continue
		}
		i := m.values[n.id].(*ir.Instr)
		if user := userOutside(i, removed); user != nil {
			miss = Miss{Reason: UsedOutside, Value: i, User: user}
		} else {
			removed = append(removed, i)
		}
	}
	if made <= len(removed) {
		return Miss{}
	}
	return miss
}

func userOutside(i *ir.Instr, inside []*ir.Instr) *ir.Instr {
	for use := range i.Uses() {
		if !slices.Contains(inside, use.Instr()) {
			return use.Instr()
		}
	}
	return nil
}

// Build returns the target of the rule that was just found. The builder may be nil unless MayBuild is set.
func (m *Matcher) Build(b *ir.Builder) ir.Value {
	for _, n := range m.rule.nodes {
		if !m.isMade.has(n) {
			continue
		}
		operands := make([]ir.Value, len(n.operands))
		for k, operand := range n.operands {
			operands[k] = m.values[operand.id]
		}
		o, _ := m.operationOf(n)
		m.values[n.id] = o.Build(b, operands...).Named(n.name)
	}
	return m.values[m.rule.target.id]
}

// Package rule applies peepholes that are written as pairs of IR functions. docs/rules.md teaches the language.
//
// A file of rules is read (read.go) into graphs of operations (rule.go). A [Set] (set.go) has the rules that may fit
// an instruction. A [Matcher] (find.go) lays each one's source over the code (match.go), decides its precondition
// (condition.go), and builds its target (build.go). instance.go writes a rule out at given types, for the prover.
package rule

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
)

// The limits of a rule, within which matching needs no memory of its own.
const (
	maxNodes = 48
	maxTypes = 4
	// maxChoices bounds the operations of a source that can match in more ways than one.
	maxChoices = 12
)

// A Rule says that its target may take the place of its source, if its conditions hold.
type Rule struct {
	// Name is what follows "src_" in the name of the source.
	Name string
	// Summary is the line of comment above the source, or "".
	Summary string
	Range   diag.Range
	// Types are those that the rule is written in, but for i1. Each stands for any type of its kind.
	Types []*ir.Type
	// MinBits is the narrowest integer at which the rule applies.
	MinBits int
	// IsOpposite marks the twin that a rule on comparisons has, in which both results are negated.
	IsOpposite bool

	// nodes has each after its operands. The source and the target share those that they both have.
	nodes          []*node
	params         []*node
	source, target *node
	conditions     []*node
	// size is the number of instructions in the source.
	size int
}

// A role is a kind of node.
type role uint8

const (
	variable  role = iota // a parameter, which matches any value
	symbol                // a parameter named %C..., which matches a constant
	literal               // a number, undef or poison
	computed              // an operation on nothing but constants, which is folded
	operation             // any other, which matches or becomes an instruction
)

// A node is a value of a rule.
type node struct {
	role role
	// id is the node's index in its rule.
	id   int
	name string
	// Operation has the type as it is written. For the first three roles that is all.
	fold.Operation
	operands []*node
	// value is that of a literal.
	value ir.Constant
	// slot is the index of the node's type in [Rule.Types], or -1 for i1 and for a struct.
	slot int
	at   diag.Range

	// sourceUses and targetUses count the paths to the node from the results, as far as 2.
	sourceUses, targetUses int
	// spreads says that the source's result is poison if this node is.
	spreads bool
	// mayTrap says that a division which only the target has may be undefined if this node is poison.
	mayTrap bool
	// isAssumed says that a condition depends on the node.
	isAssumed bool
	// mustBeDefined says that a variable matches only what is known to be neither undef nor poison.
	mustBeDefined bool
}

func (n *node) isConstant() bool { return n.role != variable && n.role != operation }

func (n *node) isSignedDivision() bool { return n.Op == ir.OpSDiv || n.Op == ir.OpSRem }

// isDivision reports whether the node is one of the operations that can be undefined behaviour.
func (n *node) isDivision() bool {
	return n.Op == ir.OpUDiv || n.Op == ir.OpURem || n.isSignedDivision()
}

func (n *node) isNewDivision() bool {
	return n.role == operation && n.isDivision() && n.targetUses > 0 && n.sourceUses == 0
}

// choosesNaN reports whether an operation gives a float, and is free in which NaN that is.
func (n *node) choosesNaN() bool {
	isExact := n.Op == ir.OpFNeg || n.Op == ir.OpSelect || n.Intrinsic == "fabs" || n.Intrinsic == "copysign"
	return n.Type.IsFloat() && !isExact
}

// analyse works out what the matcher needs to know of each node, going from users to their operands.
func (r *Rule) analyse() {
	r.source.sourceUses = 1
	r.source.spreads = true
	r.target.targetUses = 1
	for _, condition := range r.conditions {
		condition.isAssumed = true
	}
	for _, n := range slices.Backward(r.nodes) {
		for k, operand := range n.operands {
			if n.role == operation {
				operand.sourceUses = min(operand.sourceUses+n.sourceUses, 2)
			}
			operand.targetUses = min(operand.targetUses+n.targetUses, 2)
			operand.spreads = operand.spreads || n.spreads && n.SpreadsPoison(k)
			operand.mayTrap = operand.mayTrap || n.mayTrap || n.isNewDivision() && (k == 1 || n.isSignedDivision())
			operand.isAssumed = operand.isAssumed || n.isAssumed
		}
		if n.role == operation && n.sourceUses > 0 {
			r.size++
		}
		// To the prover, what is assumed is neither poison nor undef. Known facts promise less. That does no harm if
		// poison would spoil the source anyway, and if the target looks only once at what may be undef. A
		// target that divides is a further case, which [writer.mayBePoison] puts to the prover.
		if n.role == variable && n.isAssumed && (!n.spreads || n.targetUses > 1) {
			n.mustBeDefined = true
		}
	}
}

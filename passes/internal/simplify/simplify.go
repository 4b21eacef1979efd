// Package simplify finds the constant, or the value that exists already, which an instruction is sure to give. It
// never makes an instruction.
//
// It folds constants, then tries the rules in the folder "rules", and then what cannot be a rule: what follows from
// known facts (facts.go) or from a condition (select.go), and what is particular to pointers (pointer.go), vectors and
// aggregates (parts.go), floats and calls (call.go) and phis (phi.go). A [Worklist] repeats that until nothing fits.
package simplify

import (
	"embed"
	"sync"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/fold"
	"github.com/heddle-ir/heddle/passes/internal/rule"
)

//go:embed rules/*.ll
var ruleFiles embed.FS

var loaded struct {
	sync.Once
	*rule.Set
}

// Rules returns the rules that make no instruction. They are read on the first call.
func Rules() *rule.Set {
	loaded.Do(func() { loaded.Set = rule.Load(ruleFiles) })
	return loaded.Set
}

// A Result is a simpler value, with the rule or else the reason that gave it. Its Value is nil if there is none.
type Result struct {
	Value  ir.Value
	Rule   *rule.Rule
	Reason string
}

// Why returns a clause for a remark.
func (r Result) Why() string {
	switch {
	case r.Rule == nil:
		return "since " + r.Reason
	case r.Rule.Summary == "":
		return "by the rule " + r.Rule.Name
	}
	return "by the rule " + r.Rule.Name + ": " + r.Rule.Summary
}

// Because returns the result of a value, which may be nil.
func Because(v ir.Value, reason string) Result { return Result{Value: v, Reason: reason} }

// Instr returns a simpler value to use in place of i, or nil. The tree may be nil.
func Instr(i *ir.Instr, dom *cfg.DomTree) ir.Value { return Explain(i, dom).Value }

// Explain is [Instr], with the reason.
func Explain(i *ir.Instr, dom *cfg.DomTree) Result {
	f := i.Func()
	s := simplifier{Query: known.Query{At: i, Dom: dom}, f: f, layout: f.Module().Layout()}
	if result := s.instr(i); result.Value != i { // Unreachable code may define a value by itself.
		return result
	}
	return Result{}
}

// A simplifier works at one place of a function. The instructions that it is given may be trials, in no block.
type simplifier struct {
	known.Query
	f      *ir.Function
	layout *ir.Layout
	// isTrial keeps one trial from leading to another.
	isTrial bool
}

func (s simplifier) instr(i *ir.Instr) Result {
	switch {
	case i.Type() == ir.Void || i.Op == ir.OpAlloca || i.Op.IsTerminator() || i.Op.IsPad():
		return Result{}
	case i.Op == ir.OpPhi:
		return Because(Phi(i, s.Dom), "it is that on every path")
	}
	o := fold.OperationOf(i)
	if c := s.folded(i, o); c != nil {
		return Because(c, "its operands are constants")
	}
	for n := o.From; n < o.To; n++ {
		if _, isPoison := i.Operand(n).(ir.ConstPoison); isPoison && spreadsPoison(o, n-o.From) {
			return Because(ir.Poison(i.Type()), "an operand is poison")
		}
	}
	matcher := rule.Matcher{Query: s.Query}
	if r := matcher.Find(Rules(), i); r != nil {
		return Result{Value: matcher.Build(nil), Rule: r}
	}
	if result := s.byOpcode(i, o); result.Value != nil {
		return result
	}
	return s.overChoices(i, o)
}

// folded returns the constant that i gives if its operands are constants.
func (s simplifier) folded(i *ir.Instr, o fold.Operation) ir.Constant {
	if o.From == o.To || i.Op == ir.OpCall && o.Op == ir.OpCall && !o.IsLanewise() {
		return nil
	}
	for n := o.From; n < o.To; n++ {
		if !ir.IsConstant(i.Operand(n)) {
			return nil
		}
	}
	operands := make([]ir.Constant, i.NumOperands())
	for n, operand := range i.Operands() {
		operands[n], _ = operand.(ir.Constant)
	}
	return fold.Instr(s.f, i, operands)
}

func (s simplifier) byOpcode(i *ir.Instr, o fold.Operation) Result {
	switch i.Op {
	case ir.OpICmp:
		return s.compare(i)
	case ir.OpFCmp:
		return s.compareFloats(i)
	case ir.OpSelect:
		return s.choice(i)
	case ir.OpGetElementPtr:
		return s.address(i)
	case ir.OpLoad:
		return s.load(i)
	case ir.OpExtractValue:
		return Because(member(i.Operand(0), i.Indices), "that is what was put there")
	case ir.OpInsertValue:
		return Because(insertedMember(i), "the member is there already")
	case ir.OpExtractElement:
		return Because(extracted(i), "that is what the lane holds")
	case ir.OpInsertElement:
		return Because(insertedLane(i), "the insertion changes nothing that is defined")
	case ir.OpShuffleVector:
		return Because(s.shuffled(i), "that has the same lanes")
	case ir.OpCall:
		return s.call(i, o)
	case ir.OpFreeze:
		if known.Undefined(i.Operand(0)) == nil {
			return Because(i.Operand(0), "that is neither undef nor poison")
		}
	case ir.OpFAdd, ir.OpFSub, ir.OpFMul, ir.OpFDiv, ir.OpFRem:
		return s.float(i, o)
	}
	switch {
	case i.Op.IsCast():
		return s.cast(i)
	case i.Op.IsBinary():
		return s.integer(i)
	}
	return Result{}
}

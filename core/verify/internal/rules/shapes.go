package rules

import (
	"math"

	"github.com/heddle-ir/heddle/core/ir"
)

// The rules in this file concern what no text can say, but a builder or a pass can do.

type operandCount struct{ least, most int }

const many = math.MaxInt32

// operandCounts leaves out the binary operations and the casts, and those that have no operands.
var operandCounts = [ir.OpPtrAuth + 1]operandCount{
	ir.OpRet: {0, 1}, ir.OpBr: {1, 3}, ir.OpSwitch: {2, many}, ir.OpIndirectBr: {1, many},
	ir.OpCall: {1, many}, ir.OpInvoke: {3, many}, ir.OpCallBr: {2, many},

	ir.OpResume: {1, 1}, ir.OpLandingPad: {0, many}, ir.OpCatchSwitch: {2, many},
	ir.OpCatchPad: {1, many}, ir.OpCatchRet: {2, 2}, ir.OpCleanupPad: {1, many}, ir.OpCleanupRet: {1, 2},

	ir.OpAlloca: {1, 1}, ir.OpLoad: {1, 1}, ir.OpStore: {2, 2}, ir.OpGetElementPtr: {1, many},
	ir.OpCmpXchg: {3, 3}, ir.OpAtomicRMW: {2, 2}, ir.OpVAArg: {1, 1},

	ir.OpFNeg: {1, 1}, ir.OpICmp: {2, 2}, ir.OpFCmp: {2, 2},
	ir.OpPhi: {0, many}, ir.OpSelect: {3, 3}, ir.OpFreeze: {1, 1},

	ir.OpExtractElement: {2, 2}, ir.OpInsertElement: {3, 3}, ir.OpShuffleVector: {3, 3},
	ir.OpExtractValue: {1, 1}, ir.OpInsertValue: {2, 2},

	ir.OpBlockAddress: {2, 2}, ir.OpDSOLocalEquivalent: {1, 1}, ir.OpNoCFI: {1, 1}, ir.OpPtrAuth: {2, 5},
}

// takesOperands reports whether an operation can have so many operands. The opcode must be one that exists.
func takesOperands(op ir.Opcode, count int) bool {
	switch {
	case op.IsBinary():
		return count == 2
	case op.IsCast():
		return count == 1
	case op == ir.OpBr && count == 2: // it has a target, or a condition and two
		return false
	case (op == ir.OpPhi || op == ir.OpSwitch) && count%2 == 1: // theirs come in pairs
		return false
	}
	return count >= operandCounts[op].least && count <= operandCounts[op].most
}

// shapes is the first layer. If it finds nothing, the other rules can follow any pointer and index any
// operand.
func (c *checker) shapes() {
	for g := range c.module.Globals() {
		c.enterGlobal(g)
		s := g.Sym()
		c.require(s.Module() == c.module, "'%v' is listed in the module, but was never added to it", g)
		c.require(s.ValueType != nil, "'%v' has no type", g)
		c.attachmentShapes(s.Metadata)
		for _, v := range g.Operands() {
			c.require(is[ir.Constant](v), "a global can only refer to constants, not '%v'", v)
			c.valueShape(v)
		}
		switch g := g.(type) {
		case *ir.Function:
			c.functionShape(g)
		case *ir.Alias, *ir.IFunc:
			c.require(g.Operand(0) != nil, "'%v' stands for nothing", g)
		}
	}
	for _, named := range c.module.NamedMetadata {
		c.place = place{at: named.Range}
		c.require(!oneOf(nil, named.Nodes...), "'!%s' lists a node that is missing", named.Name)
	}
}

// functionShape checks that a function's parameters and blocks are its own, and that each block ends.
func (c *checker) functionShape(f *ir.Function) {
	t := f.ValueType
	matches := t != nil && t.Kind() == ir.FuncKind && len(t.Params()) == len(f.Params)
	for n, param := range f.Params {
		matches = matches && param.Type() == t.Params()[n] && param.Func() == f
	}
	if !c.require(matches, "the parameters of '%v' do not match its type", f) {
		return
	}
	c.attrShapes(f.Attrs)
	for _, b := range f.Blocks {
		c.place = place{global: f, at: b.Range.Or(f.Range)}
		if !c.require(b.Func() == f, "a block is listed in '%v', but was never added to it", f) {
			continue
		}
		c.require(b.Terminator() != nil, "block '%v' has no terminator; end it with 'br', 'ret' or the like", b)
		for i := b.First(); i != nil; i = i.Next() {
			c.enterInstr(i)
			c.instrShape(i)
		}
	}
}

// instrShape checks that an instruction has the fields and operands that its opcode needs.
func (c *checker) instrShape(i *ir.Instr) {
	needsElemType := i.Op == ir.OpAlloca || i.Op == ir.OpGetElementPtr || i.Op.IsCall()
	switch {
	case i.Op == 0 || i.Op > ir.OpFreeze:
		c.fail("there is no such instruction")
	case i.Type() == nil || needsElemType && i.ElemType == nil:
		c.fail("this '%s' lacks a type", i.Op)
	case i.Op.IsCall() != (i.Call != nil):
		c.fail("a call, and only a call, has call information")
	case !takesOperands(i.Op, i.NumOperands()) || i.Call != nil && !hasCallOperands(i):
		c.fail("'%s' cannot have %d operands", i.Op, i.NumOperands())
	case i.Op.IsTerminator() && i.Next() != nil:
		c.fail("'%s' must be the last instruction of its block", i.Op)
	case i.Call != nil:
		c.attrShapes(i.Call.Attrs)
	}
	for n := range i.NumOperands() {
		c.valueShape(i.Operand(n))
	}
	c.attachmentShapes(i.Metadata)
	for _, record := range i.Records {
		c.require(record != nil && record.Kind <= ir.RecordLabel && len(record.Args) == record.Kind.NumArgs(),
			"a debug record has the wrong number of arguments")
	}
}

// hasCallOperands reports whether the counts in a call's information fit its operands.
func hasCallOperands(i *ir.Instr) bool {
	hasInputs := func(b ir.Bundle) bool { return b.Inputs >= 0 }
	return i.NumArgs() >= 0 && i.Call.IndirectTargets >= 0 && all(i.Call.Bundles, hasInputs)
}

func (c *checker) attachmentShapes(list ir.Attachments) {
	for _, attachment := range list {
		if attachment.Node == nil {
			c.fail("the attachment '!%s' has no node", attachment.Kind)
		}
	}
}

func (c *checker) attrShapes(list ir.AttrList) {
	check := func(set ir.AttrSet) {
		for n := range set {
			a := &set[n]
			isRanged := a.Kind == ir.AttrRange || a.Kind == ir.AttrInitializes
			isKnown := a.Kind != 0 && a.Kind <= ir.AttrString
			if !isKnown || a.Kind.HasType() && a.Type == nil || isRanged && !hasRanges(a) {
				c.fail("the attribute '%s' is incomplete", a.Kind)
			}
		}
	}
	check(list.Fn)
	check(list.Result)
	for _, set := range list.Params {
		check(set)
	}
}

func hasRanges(a *ir.Attr) bool {
	hasOneType := func(r ir.IntRange) bool { return r.Lo.Type() != nil && r.Lo.Type() == r.Hi.Type() }
	return len(a.Ranges) > 0 && all(a.Ranges, hasOneType)
}

// valueShape checks that an operand is there, and belongs where it is used.
func (c *checker) valueShape(v ir.Value) {
	switch v := v.(type) {
	case *ir.Instr:
		c.requireLocal(v, v != nil && v.Func() == c.global)
	case *ir.Param:
		c.requireLocal(v, v != nil && v.Func() == c.global)
	case *ir.Block:
		c.requireLocal(v, v != nil && v.Func() == c.global)
	case *ir.ConstAggregate, *ir.ConstSplat, *ir.ConstExpr:
		c.compound(v.(ir.User))
	case ir.Global:
		if v.Sym().Module() != c.module {
			c.fail("'@%s' is not in this module", v.Name())
		}
	default:
		c.require(v != nil && v.Type() != nil, "an operand is missing")
	}
}

// requireLocal reports an operand that is not local to this function. A nil pointer in an interface has no name to
// show.
func (c *checker) requireLocal(v ir.Value, isLocal bool) {
	switch {
	case isLocal:
	case v == (*ir.Instr)(nil) || v == (*ir.Param)(nil) || v == (*ir.Block)(nil):
		c.fail("an operand is missing")
	default:
		c.fail("'%v' is not part of this function", v)
	}
}

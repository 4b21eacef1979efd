package parser

import (
	"github.com/heddle-ir/heddle/core/ir"
)

// readers read what follows an opcode and its flags.
var readers = [ir.OpFreeze + 1]func(*parser, ir.Opcode) *ir.Instr{
	ir.OpRet: (*parser).ret, ir.OpBr: (*parser).br, ir.OpSwitch: (*parser).switchInstr,
	ir.OpIndirectBr: (*parser).indirectBr, ir.OpResume: (*parser).resume, ir.OpUnreachable: (*parser).unreachable,

	ir.OpCall: (*parser).call, ir.OpInvoke: (*parser).call, ir.OpCallBr: (*parser).call,

	ir.OpLandingPad: (*parser).landingPad, ir.OpCatchSwitch: (*parser).catchSwitch,
	ir.OpCatchPad: (*parser).funcletPad, ir.OpCleanupPad: (*parser).funcletPad,
	ir.OpCatchRet: (*parser).catchRet, ir.OpCleanupRet: (*parser).cleanupRet,

	ir.OpAlloca: (*parser).alloca, ir.OpLoad: (*parser).load, ir.OpStore: (*parser).store,
	ir.OpGetElementPtr: (*parser).getElementPtr, ir.OpFence: (*parser).fence,
	ir.OpCmpXchg: (*parser).cmpXchg, ir.OpAtomicRMW: (*parser).atomicRMW,

	ir.OpFNeg: (*parser).unary, ir.OpFreeze: (*parser).unary, ir.OpICmp: (*parser).compare, ir.OpFCmp: (*parser).compare,
	ir.OpPhi: (*parser).phi, ir.OpSelect: (*parser).selectInstr, ir.OpVAArg: (*parser).vaArg,
	ir.OpExtractElement: (*parser).vectorInstr, ir.OpInsertElement: (*parser).vectorInstr,
	ir.OpShuffleVector: (*parser).vectorInstr,
	ir.OpExtractValue:  (*parser).memberInstr, ir.OpInsertValue: (*parser).memberInstr,
}

// instruction reads from the opcode up to any metadata attachments.
func (p *parser) instruction() *ir.Instr {
	op, ok := instructions.peek(p)
	tail := ir.UnmarkedTail
	if ok {
		p.advance()
	} else if tail = tailKinds.optional(p); tail != ir.UnmarkedTail {
		p.expect("call")
		op = ir.OpCall
	} else {
		p.expected("an instruction", concat(instructions.words(), attrKinds.words()))
	}
	flags := p.flags(op.LeadingFlags())
	read := readers[op]
	switch {
	case op.IsBinary():
		read = (*parser).binary
	case op.IsCast():
		read = (*parser).cast
	}
	instr := read(p, op).With(flags)
	if tail != ir.UnmarkedTail {
		instr.Call.Tail = tail
	}
	return instr
}

// acceptComma takes a comma unless it starts the metadata attachments.
func (p *parser) acceptComma() bool {
	return p.at(",") && !p.lexer.atMetadata() && p.accept(",")
}

func (p *parser) unary(op ir.Opcode) *ir.Instr {
	x := p.typedValue()
	return ir.NewInstr(op, x.Type(), x)
}

func (p *parser) binary(op ir.Opcode) *ir.Instr {
	x := p.typedValue()
	p.expect(",")
	return ir.NewInstr(op, x.Type(), x, p.value(x.Type()))
}

func (p *parser) cast(op ir.Opcode) *ir.Instr {
	x := p.typedValue()
	p.expect("to")
	return ir.NewInstr(op, p.typ(), x)
}

func (p *parser) compare(op ir.Opcode) *ir.Instr {
	predicates := intPredicates
	if op == ir.OpFCmp {
		predicates = floatPredicates
	}
	pred := predicates.expect(p, "a predicate of '"+op.String()+"'")
	instr := p.binary(op)
	instr.Pred = pred
	instr.SetType(instr.Type().WithScalar(ir.I1))
	return instr
}

func (p *parser) phi(op ir.Opcode) *ir.Instr {
	t := p.typ()
	operands := p.operands[:0]
	for more := p.at("["); more; more = p.acceptComma() {
		p.expect("[")
		v := p.value(t)
		p.expect(",")
		operands = append(operands, v, p.block())
		p.expect("]")
	}
	p.operands = operands
	return ir.NewInstr(op, t, operands...)
}

func (p *parser) selectInstr(op ir.Opcode) *ir.Instr {
	condition, then, otherwise := p.typedValue(), p.nextValue(), p.nextValue()
	return ir.NewInstr(op, then.Type(), condition, then, otherwise)
}

func (p *parser) vaArg(op ir.Opcode) *ir.Instr {
	list := p.typedValue()
	p.expect(",")
	return ir.NewInstr(op, p.typ(), list)
}

func (p *parser) vectorInstr(op ir.Opcode) *ir.Instr {
	start := p.here()
	vector := p.typedValue()
	t := vector.Type()
	p.require(t.IsVector(), start, "'%s' works on a vector, not '%s'", op, t)
	second := p.nextValue()
	if op == ir.OpExtractElement {
		return ir.NewInstr(op, t.Elem(), vector, second)
	}
	third := p.nextValue()
	if op == ir.OpShuffleVector {
		p.require(third.Type().IsVector(), start, "the mask of '%s' must be a vector", op)
		t, third = third.Type().WithScalar(t.Elem()), poisonUndefinedLanes(third)
	}
	return ir.NewInstr(op, t, vector, second, third)
}

// poisonUndefinedLanes spells a shuffle's mask as LLVM has since version 17.
func poisonUndefinedLanes(mask ir.Value) ir.Value {
	switch c := mask.(type) {
	case ir.ConstUndef:
		return ir.Poison(c.Type())
	case *ir.ConstAggregate:
		return byLane(c.Type(), func(i ir.ConstInt) ir.Constant {
			if lane := ir.Element(c, i.Uint64()); !ir.IsUndefined(lane) {
				return lane
			}
			return ir.Poison(c.Type().Elem())
		})
	}
	return mask
}

// memberInstr reads an extractvalue or an insertvalue.
func (p *parser) memberInstr(op ir.Opcode) *ir.Instr {
	aggregate := p.typedValue()
	instr := ir.NewInstr(op, aggregate.Type(), aggregate)
	if op == ir.OpInsertValue {
		instr.AddOperands(p.nextValue())
	}
	p.expect(",")
	t := aggregate.Type()
	for more := true; more; more = p.acceptComma() {
		at := p.here()
		index := p.uint32("an index")
		p.require(t.IsAggregate() && index < t.Len(), at, "'%s' has no member %d", t, index)
		t, instr.Indices = t.Member(index), append(instr.Indices, uint32(index))
	}
	if op == ir.OpExtractValue {
		instr.SetType(t)
	}
	return instr
}

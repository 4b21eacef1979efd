package parser

import "github.com/heddle-ir/heddle/core/ir"

// justOne is the count of an alloca that states none.
var justOne ir.Value = ir.Int(ir.I32, 1)

// alloca i32, i64 %count, align 4, addrspace(5)
func (p *parser) alloca(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, ir.Ptr, justOne)
	instr.ElemType = p.typ()
	for first := true; p.acceptComma(); first = false {
		switch {
		case p.accept("align"):
			instr.Align = p.alignment()
		case p.at("addrspace"):
			instr.SetType(ir.PointerType(p.addrSpace(0)))
		case first:
			instr.SetOperand(0, p.typedValue())
		default:
			p.expect("align")
		}
	}
	return p.alignLater(instr)
}

// accessedType reads the two types that start a load or a getelementptr.
// Until LLVM 3.7 only the second was written, and it gave the first.
func (p *parser) accessedType() (accessed, pointer *ir.Type) {
	t := p.typ()
	if p.pointee != nil && !p.at(",") {
		return p.pointee, t
	}
	p.expect(",")
	return t, p.typ()
}

// load atomic volatile i32, ptr %p acquire, align 4
func (p *parser) load(op ir.Opcode) *ir.Instr {
	atomic := p.accept("atomic")
	flags := p.flags(ir.Volatile)
	t, pointer := p.accessedType()
	instr := ir.NewInstr(op, t, p.value(pointer)).With(flags)
	return p.access(instr, atomic)
}

// store atomic volatile i32 %x, ptr %p release, align 4
func (p *parser) store(op ir.Opcode) *ir.Instr {
	atomic := p.accept("atomic")
	flags := p.flags(ir.Volatile)
	v := p.typedValue()
	address := p.nextValue()
	instr := ir.NewInstr(op, ir.Void, v, address).With(flags)
	return p.access(instr, atomic)
}

// cmpxchg ptr %p, i32 %expected, i32 %desired acq_rel monotonic, align 4
func (p *parser) cmpXchg(op ir.Opcode) *ir.Instr {
	address := p.typedValue()
	expected := p.nextValue()
	desired := p.nextValue()
	instr := ir.NewInstr(op, ir.StructType(expected.Type(), ir.I1), address, expected, desired)
	return p.access(instr, true)
}

// atomicrmw add ptr %p, i32 1 seq_cst, align 4
func (p *parser) atomicRMW(op ir.Opcode) *ir.Instr {
	rmw := rmwOps.expect(p, "an operation of 'atomicrmw'")
	address := p.typedValue()
	v := p.nextValue()
	instr := ir.NewInstr(op, v.Type(), address, v)
	instr.RMW = rmw
	return p.access(instr, true)
}

// fence syncscope("singlethread") seq_cst
func (p *parser) fence(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, ir.Void)
	p.ordering(instr)
	return instr
}

// access reads the orderings and the alignment that end a memory access.
func (p *parser) access(instr *ir.Instr, atomic bool) *ir.Instr {
	start := p.here()
	if atomic {
		p.ordering(instr)
	}
	if p.acceptComma() {
		p.expect("align")
		instr.Align = p.alignment()
	}
	needsAlignment := atomic && (instr.Op == ir.OpLoad || instr.Op == ir.OpStore)
	p.require(instr.Align != 0 || !needsAlignment, start, "an atomic load or store needs an 'align'")
	return p.alignLater(instr)
}

// ordering reads an optional syncscope and an ordering, or for a cmpxchg two.
func (p *parser) ordering(instr *ir.Instr) {
	if p.accept("syncscope") {
		instr.SyncScope = inParens(p, p.string)
	}
	if p.at("relaxed") {
		p.fail(p.here(), "LLVM spells C's relaxed order 'monotonic'")
	}
	instr.Ordering = orderings.expect(p, "a memory ordering")
	if instr.Op == ir.OpCmpXchg {
		instr.FailureOrdering = orderings.expect(p, "a second memory ordering, for failure")
	}
}

// alignLater notes an instruction that states no alignment, to give it one at the end of the file.
func (p *parser) alignLater(instr *ir.Instr) *ir.Instr {
	if instr.Align == 0 {
		p.later.unaligned = append(p.later.unaligned, instr)
	}
	return instr
}

// getelementptr [4 x i32], ptr %p, i64 0, i64 %i
func (p *parser) getElementPtr(ir.Opcode) *ir.Instr {
	elem, pointer := p.accessedType()
	p.operands = append(p.operands[:0], p.value(pointer))
	for p.acceptComma() {
		p.operands = append(p.operands, p.typedValue())
	}
	return ir.NewGEP(elem, p.operands...)
}

package parser

import "github.com/heddle-ir/heddle/core/ir"

// ret void
// ret i32 %x
func (p *parser) ret(op ir.Opcode) *ir.Instr {
	if t := p.typeOrVoid(); t != ir.Void {
		return ir.NewInstr(op, ir.Void, p.value(t))
	}
	return ir.NewInstr(op, ir.Void)
}

// br label %next
// br i1 %c, label %then, label %else
func (p *parser) br(op ir.Opcode) *ir.Instr {
	if p.at("label") {
		return ir.NewInstr(op, ir.Void, p.target())
	}
	return ir.NewInstr(op, ir.Void, p.typedValue(), p.nextTarget(), p.nextTarget())
}

func (p *parser) nextTarget() ir.Value {
	p.expect(",")
	return p.target()
}

// targets reads [label %a, label %b] into the operands of instr.
func (p *parser) targets(instr *ir.Instr) {
	p.expect("[")
	p.list("]", func() { instr.AddOperands(p.target()) })
}

// switch i32 %x, label %default [ i32 0, label %zero  i32 1, label %one ]
func (p *parser) switchInstr(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, ir.Void, p.typedValue(), p.nextTarget())
	p.expect("[")
	for !p.accept("]") {
		instr.AddOperands(p.typedValue(), p.nextTarget())
	}
	return instr
}

// indirectbr ptr %address, [label %a, label %b]
func (p *parser) indirectBr(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, ir.Void, p.typedValue())
	p.expect(",")
	p.targets(instr)
	return instr
}

func (p *parser) unreachable(op ir.Opcode) *ir.Instr { return ir.NewInstr(op, ir.Void) }

// resume { ptr, i32 } %exception
func (p *parser) resume(op ir.Opcode) *ir.Instr { return ir.NewInstr(op, ir.Void, p.typedValue()) }

// landingpad { ptr, i32 } cleanup catch ptr @type filter [1 x ptr] [ptr @type]
func (p *parser) landingPad(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, p.typ())
	if p.accept("personality") { // where it stood until LLVM 3.7
		p.fn.SetOperand(ir.PersonalityOperand, p.typedConstant())
	}
	instr.Flags = p.flags(ir.Cleanup)
	for p.at("catch") || p.at("filter") {
		start := p.here()
		isFilter := p.take().text == "filter"
		clause := p.typedConstant()
		isArray := clause.Type().Kind() == ir.ArrayKind
		p.require(isFilter == isArray, start, "a 'filter' takes an array, and a 'catch' does not")
		instr.AddOperands(clause)
	}
	return instr
}

// padAfter reads a keyword and the pad that follows it.
func (p *parser) padAfter(keyword string) ir.Value {
	p.expect(keyword)
	return p.value(ir.Token)
}

// unwindTarget reads "unwind to caller" or a target, and reports whether it added the latter to instr.
func (p *parser) unwindTarget(instr *ir.Instr) bool {
	p.expect("unwind")
	if p.accept("to") {
		p.expect("caller")
		return false
	}
	instr.AddOperands(p.target())
	return true
}

// catchswitch within none [label %handler] unwind to caller
func (p *parser) catchSwitch(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, ir.Token, p.padAfter("within"))
	start := p.here()
	p.targets(instr)
	p.require(instr.NumOperands() > 1, start, "a 'catchswitch' needs at least one handler")
	if p.unwindTarget(instr) {
		instr.Flags = ir.UnwindsHere
	}
	return instr
}

// catchpad within %switch [ptr @type]
// cleanuppad within none []
func (p *parser) funcletPad(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, ir.Token, p.padAfter("within"))
	p.expect("[")
	p.list("]", func() { instr.AddOperands(p.argument(p.typ())) })
	return instr
}

// catchret from %pad to label %next
func (p *parser) catchRet(op ir.Opcode) *ir.Instr {
	pad := p.padAfter("from")
	p.expect("to")
	return ir.NewInstr(op, ir.Void, pad, p.target())
}

// cleanupret from %pad unwind label %next
func (p *parser) cleanupRet(op ir.Opcode) *ir.Instr {
	instr := ir.NewInstr(op, ir.Void, p.padAfter("from"))
	p.unwindTarget(instr)
	return instr
}

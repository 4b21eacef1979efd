package printer

import "github.com/heddle-ir/heddle/core/ir"

// call prints what follows the keyword and flags of a call, invoke or callbr.
func (p *Printer) call(i *ir.Instr) {
	info := i.Call
	if info.Conv != ir.CallC {
		p.wordAfter(info.Conv.String())
	}
	p.attrsAfter(info.Attrs.Result)
	callee := operand(i, 0)
	if i.Op != ir.OpCallBr {
		p.codeAddrSpace(typeOf(callee))
	}
	p.char(' ')
	if i.ElemType != nil && i.ElemType.IsVariadic() {
		p.typ(i.ElemType)
	} else {
		p.typ(i.Type())
	}
	p.char(' ')
	p.value(callee)
	p.arguments(i)
	p.groupReference(info.Attrs.Fn)

	targets := p.bundles(i)
	if i.Op == ir.OpCall {
		return
	}
	p.newline()
	p.text(continuation + "to ")
	p.typed(operand(i, targets))
	if i.Op == ir.OpInvoke {
		p.text(" unwind ")
		p.typed(operand(i, targets+1))
		return
	}
	p.text(" [")
	p.typedList(i, targets+1, i.NumOperands())
	p.char(']')
}

func (p *Printer) arguments(i *ir.Instr) {
	p.char('(')
	count := i.NumArgs()
	for n := range count {
		p.comma(n)
		arg := operand(i, n+1)
		p.typ(typeOf(arg))
		p.attrsAfter(i.Call.Attrs.Param(n))
		p.char(' ')
		p.value(arg)
	}
	if f := i.Func(); i.Call.Tail == ir.MustTail && f != nil && f.ValueType.IsVariadic() {
		p.comma(count)
		p.text("...")
	}
	p.char(')')
}

// bundles prints the operand bundles, and returns the index of the operand after them.
func (p *Printer) bundles(i *ir.Instr) int {
	next := 1 + i.NumArgs()
	for n, bundle := range i.Call.Bundles {
		p.textIf(n == 0, " [ ")
		p.comma(n)
		p.quoted(bundle.Tag)
		p.char('(')
		p.typedList(i, next, next+bundle.Inputs)
		p.char(')')
		next += bundle.Inputs
	}
	p.textIf(len(i.Call.Bundles) > 0, " ]")
	return next
}

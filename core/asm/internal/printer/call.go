package printer

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// call prints what follows the keyword and flags of a call, invoke or callbr:
//
//	fastcc noundef i32 @f(i32 %x) #0 [ "tag"(i32 1) ]
//	        to label %normal unwind label %pad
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
	// A reader can tell the function's type from the arguments, unless it is variadic.
	if i.ElemType != nil && i.ElemType.IsVariadic() {
		p.typ(i.ElemType)
	} else {
		p.typ(i.Type())
	}
	p.char(' ')
	p.value(callee)
	p.arguments(i)
	p.groupReference(info.Attrs.Fn)

	firstTarget := p.bundles(i)
	if i.Op == ir.OpCall {
		return
	}
	p.newline()
	p.text(continuation + "to ")
	p.typed(operand(i, firstTarget))
	if i.Op == ir.OpInvoke {
		p.text(" unwind ")
		p.typed(operand(i, firstTarget+1))
		return
	}
	p.text(" [")
	p.typedList(i, firstTarget+1, i.NumOperands())
	p.char(']')
}

// arguments prints the parentheses of a call. A 'musttail' call passes on the "..." of its caller.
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

// relocationComment names the base and the derived pointer that a gc.relocate picks by index.
func (p *Printer) relocationComment(call *ir.Instr) {
	if f := call.CalledFunc(); f == nil || !strings.HasPrefix(f.Name(), "llvm.experimental.gc.relocate") {
		return
	}
	live := livePointers(call.Arg(0))
	p.text(" ; (")
	for n := range 2 {
		p.comma(n)
		if index, ok := call.Arg(n + 1).(ir.ConstInt); ok && index.Uint64() < uint64(len(live)) {
			p.value(live[index.Uint64()])
		} else {
			p.text("undef")
		}
	}
	p.char(')')
}

// livePointers returns the "gc-live" bundle of the statepoint that a token comes from.
func livePointers(token ir.Value) []ir.Value {
	statepoint, _ := token.(*ir.Instr)
	if statepoint != nil && statepoint.Op == ir.OpLandingPad && statepoint.Block() != nil {
		for pred := range statepoint.Block().Predecessors() {
			statepoint = pred.Last()
		}
	}
	if statepoint == nil || statepoint.Call == nil || statepoint.NumArgs() < 0 {
		return nil
	}
	for tag, inputs := range statepoint.Bundles() {
		if tag == "gc-live" {
			return inputs
		}
	}
	return nil
}

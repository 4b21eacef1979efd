package printer

import (
	"math/bits"

	"github.com/heddle-ir/heddle/core/ir"
)

// continuation indents the further lines of an instruction.
const continuation = "          "

// instr prints an instruction without its indent and its attachments.
func (p *Printer) instr(i *ir.Instr) {
	if i.Type() != ir.Void {
		p.value(i)
		p.text(" = ")
	}
	if i.Call != nil {
		p.wordBefore(i.Call.Tail.String())
	}
	p.text(i.Op.String())
	p.textIf(i.Ordering != ir.NotAtomic && (i.Op == ir.OpLoad || i.Op == ir.OpStore), " atomic")
	p.flags(i.Flags)

	switch {
	case i.Op.IsCall() && i.Call != nil:
		p.call(i)
	case i.Op.IsTerminator():
		p.terminator(i)
	case i.Op >= ir.OpAlloca && i.Op <= ir.OpAtomicRMW:
		p.memoryInstr(i)
	default:
		p.char(' ')
		p.computation(i)
	}
}

// flags prints those that follow an opcode.
func (p *Printer) flags(f ir.Flags) {
	f &^= ir.Cleanup | ir.UnwindsHere // these come later
	if f.Has(ir.InBounds) {
		f &^= ir.NoUnsignedSignedWrap
	}
	if f.Has(ir.Fast) {
		p.text(" fast")
		f &^= ir.Fast
	}
	for f != 0 {
		lowest := bits.TrailingZeros32(uint32(f))
		p.wordAfter(flagWords[lowest])
		f &^= 1 << lowest
	}
}

// flagWords has the keyword for each bit of [ir.Flags].
var flagWords = func() (words [32]string) {
	for bit := range words {
		words[bit] = ir.Flags(1 << bit).String()
	}
	return words
}()

// computation prints the operands of an instruction that neither calls, ends a block nor touches memory.
func (p *Printer) computation(i *ir.Instr) {
	switch i.Op {
	case ir.OpICmp, ir.OpFCmp:
		p.wordBefore(i.Pred.String())
		p.sharingType(i)
	case ir.OpPhi:
		p.phi(i)
	case ir.OpSelect:
		p.typedList(i, 0, i.NumOperands())
	case ir.OpShuffleVector:
		p.shuffle(i)
	case ir.OpExtractValue, ir.OpInsertValue:
		p.typedList(i, 0, i.NumOperands())
		for _, index := range i.Indices {
			p.text(", ")
			p.number(uint64(index))
		}
	case ir.OpVAArg:
		p.typed(operand(i, 0))
		p.text(", ")
		p.typ(i.Type())
	case ir.OpLandingPad:
		p.landingPad(i)
	case ir.OpCatchPad, ir.OpCleanupPad:
		p.within(i, i.NumOperands())
	default:
		p.sharingType(i)
		if i.Op.IsCast() {
			p.text(" to ")
			p.typ(i.Type())
		}
	}
}

// sharingType prints the operands with one type, if they all have the same.
func (p *Printer) sharingType(i *ir.Instr) {
	first := operand(i, 0)
	p.typed(first)
	shared := true
	for n := 1; n < i.NumOperands(); n++ {
		shared = shared && typeOf(i.Operand(n)) == typeOf(first)
	}
	for n := 1; n < i.NumOperands(); n++ {
		p.text(", ")
		if shared {
			p.value(i.Operand(n))
		} else {
			p.typed(i.Operand(n))
		}
	}
}

// phi prints i32 [ 0, %entry ], [ %next, %loop ].
func (p *Printer) phi(i *ir.Instr) {
	p.typ(i.Type())
	p.char(' ')
	for n := 0; n < i.NumOperands(); n += 2 {
		p.comma(n)
		p.text("[ ")
		p.value(i.Operand(n))
		p.text(", ")
		p.value(operand(i, n+1))
		p.text(" ]")
	}
}

// landingPad prints a type, and then each clause on a line of its own.
func (p *Printer) landingPad(i *ir.Instr) {
	p.typ(i.Type())
	if i.Flags.Has(ir.Cleanup) {
		p.newline()
		p.text(continuation + "cleanup")
	}
	for _, clause := range i.Operands() {
		p.newline()
		if t := clause.Type(); t != nil && t.Kind() == ir.ArrayKind {
			p.text(continuation + "filter ")
		} else {
			p.text(continuation + "catch ")
		}
		p.typed(clause)
	}
}

// within prints the parent of a pad, and then its operands up to an index.
func (p *Printer) within(i *ir.Instr, to int) {
	p.text("within ")
	p.value(operand(i, 0))
	p.text(" [")
	p.typedList(i, 1, to)
	p.char(']')
}

// terminator prints the operands of a terminator that is no call.
func (p *Printer) terminator(i *ir.Instr) {
	count := i.NumOperands()
	p.textIf(i.Op != ir.OpUnreachable, " ")
	switch i.Op {
	case ir.OpSwitch:
		p.typedList(i, 0, 2)
		p.text(" [")
		for n := 2; n < count; n += 2 {
			p.newline()
			p.text("    ")
			p.typedList(i, n, n+2)
		}
		p.newline()
		p.text("  ]")
	case ir.OpIndirectBr:
		p.typed(operand(i, 0))
		p.text(", [")
		p.typedList(i, 1, count)
		p.char(']')
	case ir.OpCatchSwitch:
		if i.Flags.Has(ir.UnwindsHere) {
			count--
		}
		p.within(i, count)
		p.unwind(operand(i, count))
	case ir.OpCatchRet:
		p.text("from ")
		p.value(operand(i, 0))
		p.text(" to ")
		p.typed(operand(i, 1))
	case ir.OpCleanupRet:
		p.text("from ")
		p.value(operand(i, 0))
		p.unwind(operand(i, 1))
	default:
		p.textIf(i.Op == ir.OpRet && count == 0, "void")
		p.typedList(i, 0, count)
	}
}

// unwind prints where a pad unwinds to, which is the caller if the target is nil.
func (p *Printer) unwind(target ir.Value) {
	if target == nil {
		p.text(" unwind to caller")
		return
	}
	p.text(" unwind ")
	p.typed(target)
}

// memoryInstr prints the operands of an instruction that allocates, addresses, accesses or orders memory.
func (p *Printer) memoryInstr(i *ir.Instr) {
	p.textIf(i.Op != ir.OpFence, " ")
	switch i.Op {
	case ir.OpAlloca:
		p.alloca(i)
		return
	case ir.OpLoad:
		p.typ(i.Type())
		p.text(", ")
	case ir.OpGetElementPtr:
		p.typ(i.ElemType)
		p.text(", ")
	case ir.OpAtomicRMW:
		p.wordBefore(i.RMW.String())
	}
	p.typedList(i, 0, i.NumOperands())
	if i.Ordering != ir.NotAtomic {
		if i.SyncScope != "" {
			p.labelled(" syncscope(", i.SyncScope)
			p.char(')')
		}
		p.wordAfter(i.Ordering.String())
		p.wordAfter(i.FailureOrdering.String())
	}
	p.counted(", align ", i.Align)
}

// alloca prints i32, i64 %count, align 4, addrspace(5), less what has its default.
func (p *Printer) alloca(i *ir.Instr) {
	p.typ(i.ElemType)
	if count, ok := operand(i, 0).(ir.ConstInt); !ok || count != ir.Int(ir.I32, 1) {
		p.text(", ")
		p.typed(operand(i, 0))
	}
	p.counted(", align ", i.Align)
	if t := i.Type(); t != nil && t.AddrSpace() != 0 {
		p.addrSpace(", ", t.AddrSpace())
	}
}

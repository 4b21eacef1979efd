package inline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
)

// normalTarget and unwindTarget are the last two operands of an invoke.
func normalTarget(invoke *ir.Instr) *ir.Block {
	return invoke.Operand(invoke.NumOperands() - 2).(*ir.Block)
}

func unwindTarget(invoke *ir.Instr) *ir.Block {
	return invoke.Operand(invoke.NumOperands() - 1).(*ir.Block)
}

// forwardExceptions leads to the handler of an invoke all that would have left the callee by throwing.
func (s *splicing) forwardExceptions() {
	handler := unwindTarget(s.call)
	outerPad := handler.FirstNonPhi()
	var blocks []*ir.Block
	var resumes []*ir.Instr
	for _, b := range s.body {
		// The unwinder stops at a pad only for what that lists, so it must list what the caller would catch.
		if pad := b.FirstNonPhi(); pad.Op == ir.OpLandingPad {
			for _, clause := range outerPad.Operands() {
				pad.AddOperands(clause)
			}
			pad.Flags |= outerPad.Flags
		}
		if last := b.Terminator(); last.Op == ir.OpResume {
			resumes = append(resumes, last)
		}
		blocks = append(blocks, b)
		for _, i := range slices.Collect(b.Instrs()) {
			if mayThrow(i) {
				blocks = append(blocks, s.makeInvoke(i, handler))
			}
		}
	}
	s.body = blocks
	if resumes != nil {
		s.forwardResumes(resumes, outerPad)
	}
}

// mayThrow reports whether an instruction is a call by which an exception may leave its function.
func mayThrow(i *ir.Instr) bool {
	if i.Op != ir.OpCall || !effect.MayThrow(i) {
		return false
	}
	assembly, isAssembly := i.Callee().(*ir.InlineAsm)
	return !isAssembly || assembly.CanUnwind
}

// makeInvoke turns a call into an invoke with a handler, and returns the block in which the code goes on.
func (s *splicing) makeInvoke(call *ir.Instr, handler *ir.Block) *ir.Block {
	b := call.Block()
	rest := b.Split(call.Next(), cfgedit.Suffixed(call.Name(), ".noexc"))
	call.Op = ir.OpInvoke
	call.Call.Tail = ir.UnmarkedTail
	call.Metadata.Set("prof", nil)
	call.AddOperands(rest, handler)
	cfgedit.AddEdge(handler, b, s.exit)
	return rest
}

// forwardResumes makes each resume go on in the handler, just after its pad, which only an unwinder may enter.
func (s *splicing) forwardResumes(resumes []*ir.Instr, pad *ir.Instr) {
	handler := pad.Block()
	rest := handler.Split(pad.Next(), cfgedit.Suffixed(handler.Name(), ".body"))
	// Each phi of the handler, and the pad, gets a phi that also takes what a resume brings.
	arrivals := slices.Collect(handler.Instrs())
	ir.NewBuilder(ir.AtEnd(handler)).Br(rest)
	for _, arrival := range arrivals {
		merged := ir.NewInstr(ir.OpPhi, arrival.Type())
		rest.Insert(merged, rest.FirstNonPhi())
		ir.ReplaceAllUses(arrival, merged)
		merged.AddOperands(arrival, handler)
		for _, resume := range resumes {
			value := resume.Operand(0)
			if arrival != pad {
				value = arrival.IncomingFrom(s.exit)
			}
			merged.AddOperands(value, resume.Block())
		}
	}
	for _, resume := range resumes {
		cfgedit.ReplaceByJump(resume, rest)
	}
}

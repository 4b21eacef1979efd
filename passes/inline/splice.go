package inline

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/intrinsic"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/simplify"
)

// A splicing is one call that is being replaced by its callee's body:
//
//	head:  ...; br %body        what came before the call
//	body:  ...; br %exit        the copy, with a jump for each ret
//	exit:  phi; ...             the result, and what came after the call
type splicing struct {
	*preview
	// Builder inserts at the end of head.
	*ir.Builder
	body []*ir.Block
	exit *ir.Block
	// locals are the variables that live while the body runs.
	locals []*ir.Instr
}

// splice puts a body in the place of its call, and returns the new blocks that have its instructions.
func (in *inliner) splice(body *preview) []*ir.Block {
	call := body.call
	head := call.Block()
	exit := head.Split(call, body.callee.Name()+".exit")
	s := &splicing{preview: body, Builder: &ir.Builder{Point: ir.AtEnd(head), Range: call.Range}, exit: exit}
	copies := cfgedit.Copies{}
	for n, p := range body.callee.Params {
		copies[p] = s.argument(n)
	}
	s.body = body.copyBefore(s.exit, copies)
	s.moveVariables()
	s.manageStack()
	s.Br(s.body[0])
	s.inheritAttributes()
	if call.Op == ir.OpInvoke {
		s.forwardExceptions()
	}
	s.joinReturns()
	for _, b := range s.body {
		if cfgedit.OnlyPredecessor(b) != nil {
			cfgedit.ErasePhisOfOneEdge(b)
		}
		for i := range b.Instrs() {
			in.growth++
			simplifyCopy(i)
		}
	}
	in.seams = append(in.seams, s.body...)
	in.seams = append(in.seams, s.exit)
	return s.body
}

// simplifyCopy drops an instruction that the arguments have made needless, such as an addition of zero.
func simplifyCopy(i *ir.Instr) {
	if i.Op == ir.OpPhi || i.Call != nil || i.Type() == ir.Void || effect.Access(i) != ir.NoAccess {
		return
	}
	if simpler := simplify.Instr(i, nil); simpler != nil && simpler != ir.Value(i) {
		i.ReplaceWith(simpler)
	}
}

// argument returns what the body gets for a parameter. For byval, that is a copy, unless the callee changes no memory.
func (s *splicing) argument(n int) ir.Value {
	given := s.call.Arg(n)
	byValue, isByValue := effect.ArgAttr(s.call, n, ir.AttrByVal)
	alignment, _ := effect.ArgAttr(s.call, n, ir.AttrAlign)
	onlyReads := effect.CallMemory(s.call).Any()&ir.WriteAccess == 0
	if !isByValue || onlyReads && alignment.Int <= 1 {
		return given
	}
	module := s.Module()
	copied := s.Alloca(byValue.Type, nil).Named(s.callee.Params[n].Name())
	copied.Align = max(copied.Align, alignment.Int)
	s.addLocal(copied)
	size := ir.Int(ir.I64, int64(module.Layout().StoreSize(byValue.Type)))
	memcpy := intrinsic.Declare(module, "llvm.memcpy", copied.Type(), given.Type(), ir.I64)
	s.Call(memcpy, copied, given, size, ir.Bool(false))
	return copied
}

// addLocal moves a variable to the start of the caller, where it is made only once. Unless it has markers of its own,
// it then lives from here to the body's end.
func (s *splicing) addLocal(alloca *ir.Instr) {
	entry := s.Func().Entry()
	if first := entry.First(); first != alloca {
		entry.Insert(alloca, first)
	}
	for use := range alloca.Uses() {
		if effect.IsIntrinsic(use.Instr(), "lifetime") {
			return
		}
	}
	if s.Module().Layout().Size(alloca.ElemType) > 0 && !alloca.Flags.Has(ir.SwiftError) {
		s.Call(intrinsic.Declare(s.Module(), "llvm.lifetime.start", alloca.Type()), alloca)
		s.locals = append(s.locals, alloca)
	}
}

// moveVariables takes the allocas of a fixed size out of the body, which may now be in a loop.
func (s *splicing) moveVariables() {
	for _, i := range slices.Collect(s.body[0].Instrs()) {
		switch {
		case i.Op != ir.OpAlloca:
		case !i.HasUses() && len(i.InMetadata()) == 0:
			i.Erase()
		case isFixed(i):
			s.addLocal(i)
		}
	}
}

func isFixed(alloca *ir.Instr) bool {
	_, isNumber := alloca.Operand(0).(ir.ConstInt)
	return isNumber
}

// manageStack ends the lives of the body's variables at each return, and gives back the stack that it has taken.
func (s *splicing) manageStack() {
	module := s.Module()
	var level *ir.Instr // of the stack before the body, if an alloca is left there
	var returns []*ir.Instr
	for _, b := range s.body {
		for i := range b.Instrs() {
			if i.Op == ir.OpAlloca && level == nil {
				level = s.Call(intrinsic.Declare(module, "llvm.stacksave", i.Type())).Named("savedstack")
			}
			if i.Op == ir.OpRet {
				returns = append(returns, i)
			}
		}
	}
	for _, ret := range returns {
		leaving := &ir.Builder{Point: ir.Before(ret), Range: ret.Range}
		for _, local := range s.locals {
			leaving.Call(intrinsic.Declare(module, "llvm.lifetime.end", local.Type()), local)
		}
		if level != nil {
			leaving.Call(intrinsic.Declare(module, "llvm.stackrestore", level.Type()), level)
		}
	}
}

// inheritAttributes gives the caller what the body needs of its function.
func (s *splicing) inheritAttributes() {
	caller := s.Func()
	caller.GC = cmp.Or(caller.GC, s.callee.GC)
	if personality := s.callee.Personality(); personality != nil {
		caller.SetOperand(ir.PersonalityOperand, personality)
	}
	// The caller must not promise that loops end, if the callee has one that need not.
	if !s.callee.Attrs.Fn.Has(ir.AttrMustProgress) && !s.callee.Attrs.Fn.Has(ir.AttrWillReturn) {
		caller.Attrs.Fn = caller.Attrs.Fn.Without(ir.AttrMustProgress)
	}
	// Nor may it let a back end be lax with the callee's floating-point arithmetic.
	licences := []string{"unsafe-fp-math", "no-nans-fp-math", "no-infs-fp-math", "no-signed-zeros-fp-math"}
	for _, licence := range licences {
		if given, _ := s.callee.Attrs.Fn.Lookup(licence); given != "true" {
			caller.Attrs.Fn = caller.Attrs.Fn.WithoutKey(licence)
		}
	}
	// The callee's variables keep their guard against overflows.
	strongestFirst := []ir.AttrKind{ir.AttrSSPReq, ir.AttrSSPStrong, ir.AttrSSP}
	for _, guard := range strongestFirst {
		if caller.Attrs.Fn.Has(guard) || s.callee.Attrs.Fn.Has(guard) {
			caller.Attrs.Fn = caller.Attrs.Fn.Without(strongestFirst...).WithKinds(guard)
			break
		}
	}
}

// joinReturns leads each ret to the exit, and replaces the call by what they return.
func (s *splicing) joinReturns() {
	var result *ir.Instr
	if s.call.HasUses() {
		result = ir.NewInstr(ir.OpPhi, s.call.Type()).Named(s.call.Name())
		result.Range = s.call.Range
		s.exit.Insert(result, s.call)
		ir.ReplaceAllUses(s.call, result)
	}
	for _, b := range s.body {
		ret := b.Terminator()
		if ret.Op != ir.OpRet {
			continue
		}
		if result != nil {
			result.AddOperands(ret.Operand(0), b)
		}
		cfgedit.ReplaceByJump(ret, s.exit)
	}
	if s.call.Op == ir.OpInvoke {
		cfgedit.JumpInstead(s.call, normalTarget(s.call))
	} else {
		s.call.Erase()
	}
	if result == nil {
		return
	}
	switch returns := result.NumOperands() / 2; returns {
	case 0:
		result.Erase()
	case 1:
		result.ReplaceWith(result.Operand(0))
	}
}

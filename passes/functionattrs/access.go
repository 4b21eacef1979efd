package functionattrs

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// accessKinds is the attribute for each access to what a parameter points to.
var accessKinds = [...]ir.AttrKind{
	ir.NoAccess:    ir.AttrReadNone,
	ir.ReadAccess:  ir.AttrReadOnly,
	ir.WriteAccess: ir.AttrWriteOnly,
}

var accessReasons = [...]string{
	ir.NoAccess:    "nothing is read or written through it",
	ir.ReadAccess:  "nothing is written through it",
	ir.WriteAccess: "nothing is read through it",
}

// singleAccesses pairs each access with the attribute that it rules out. A verdict against readnone is never kept:
// those against these two say all of it.
var singleAccesses = [...]struct {
	access   ir.Access
	rulesOut ir.AttrKind
}{{ir.ReadAccess, ir.AttrWriteOnly}, {ir.WriteAccess, ir.AttrReadOnly}}

// inferAccess finds whether a function reads and writes through a parameter that it passes to no other of its
// component.
func (in *inference) inferAccess(p *ir.Param) {
	in.limitAccess(p, in.traceAccess(p, func(other *ir.Param) bool { return other == p }))
}

// inferSharedAccess gives the parameters of a cycle the accesses of them all.
func (in *inference) inferSharedAccess(params []*ir.Param, members map[*ir.Param]bool) {
	var all ir.Access
	own := make([]ir.Access, len(params))
	for n, p := range params {
		own[n] = in.traceAccess(p, func(other *ir.Param) bool { return members[other] })
		all |= own[n]
	}
	if in.explains() {
		in.blameCycle(params, own)
	}
	for _, p := range params {
		in.limitAccess(p, all)
	}
}

// blameCycle explains each access that a parameter has only because another of its cycle makes it.
// Own has the accesses that each makes itself.
func (in *inference) blameCycle(params []*ir.Param, own []ir.Access) {
	for _, single := range singleAccesses {
		var culprit *ir.Param
		for n, p := range params {
			if own[n]&single.access != 0 {
				culprit = p
			}
		}
		if culprit == nil {
			continue
		}
		for n, p := range params {
			if own[n]&single.access == 0 {
				in.refute(claimOn(p, single.rulesOut), passedRoundTo(culprit, single.rulesOut))
			}
		}
	}
}

// limitAccess gives p the attribute that allows just an access.
func (in *inference) limitAccess(p *ir.Param, access ir.Access) {
	if access == ir.ReadWriteAccess || p.Attrs().Has(accessKinds[access]) {
		return
	}
	c := claimOn(p, accessKinds[access])
	attrs := p.Attrs().Without(accessKinds[:]...)
	if access != ir.WriteAccess {
		attrs = attrs.Without(ir.AttrWritable)
	}
	c.setAttrs(attrs)
	for _, single := range singleAccesses {
		if access&single.access == 0 {
			delete(in.verdicts, claimOn(p, single.rulesOut)) // An earlier trace knew less.
		}
	}
	in.settle(c, nil, accessReasons[access])
}

// refuteAccess says why p, if it has no attribute for its accesses, was not even traced.
func (in *inference) refuteAccess(p *ir.Param, o *obstacle) {
	if effect.ParamAccess(p.Attrs()) != ir.ReadWriteAccess {
		return
	}
	for _, single := range singleAccesses {
		if c := claimOn(p, single.rulesOut); !in.hasVerdict(c) {
			in.refute(c, o)
		}
	}
}

// A trace follows a parameter through all that is derived from it.
type trace struct {
	*inference
	param *ir.Param
	// isAssumed says which parameters count as harmless, being traced along with this one.
	isAssumed func(*ir.Param) bool
	access    ir.Access
	pending   []ir.Value
	seen      map[ir.Value]bool
}

// traceAccess returns the accesses that a function makes through a parameter.
func (in *inference) traceAccess(p *ir.Param, isAssumed func(*ir.Param) bool) ir.Access {
	t := trace{inference: in, param: p, isAssumed: isAssumed, pending: []ir.Value{p}, seen: map[ir.Value]bool{}}
	if isClobberedByCall(p) {
		blame := func(ir.AttrKind) *obstacle { return inHeader(p.Func(), "is clobbered by every call") }
		t.found(ir.ReadWriteAccess, blame)
	}
	var uses []*ir.Use
	for len(t.pending) > 0 && t.access != ir.ReadWriteAccess {
		uses = slices.AppendSeq(uses[:0], t.pending[0].Uses())
		t.pending = t.pending[1:]
		for _, use := range slices.Backward(uses) { // oldest first, so that a remark names the earliest
			t.visit(use)
		}
	}
	return t.access
}

// found adds an access. Blame returns the obstacle to an attribute that it rules out.
func (t *trace) found(access ir.Access, blame func(ir.AttrKind) *obstacle) {
	fresh := access &^ t.access // Only the first of each kind is blamed.
	for _, single := range singleAccesses {
		if t.explains() && fresh&single.access != 0 {
			t.refute(claimOn(t.param, single.rulesOut), blame(single.rulesOut))
		}
	}
	t.access |= access
}

func (t *trace) follow(derived *ir.Instr) {
	if !t.seen[derived] {
		t.seen[derived] = true
		t.pending = append(t.pending, derived)
	}
}

// visit notes what one use does through the pointer, or follows the pointer into its user.
func (t *trace) visit(use *ir.Use) {
	i := use.Instr()
	isCall := i.Op == ir.OpCall || i.Op == ir.OpInvoke
	switch {
	case i.Op == ir.OpICmp, i.Op == ir.OpRet:
	case i.Op == ir.OpPhi, i.Op == ir.OpSelect, isCastOrOffset(i):
		t.follow(i)
	case isCall && use.Index() == 0:
		t.found(ir.ReadAccess, func(ir.AttrKind) *obstacle { return at(i, "is called") })
	case isCall:
		t.visitCall(i, use.Index()-1)
	case i.Op == ir.OpLoad && !effect.IsVolatile(i):
		t.found(ir.ReadAccess, func(ir.AttrKind) *obstacle { return at(i, "is read by a load") })
	case i.Op == ir.OpStore && !effect.IsVolatile(i) && i.Operand(0) != use.Value():
		t.found(ir.WriteAccess, func(ir.AttrKind) *obstacle { return at(i, "is written by a store") })
	default:
		t.found(ir.ReadWriteAccess, func(ir.AttrKind) *obstacle { return escaping(use) })
	}
}

// isCastOrOffset reports whether i gives a pointer into the same object as its first operand.
func isCastOrOffset(i *ir.Instr) bool {
	return i.Op == ir.OpGetElementPtr || i.Op == ir.OpBitCast || i.Op == ir.OpAddrSpaceCast
}

// visitCall follows the pointer into a call, whose input n it is.
func (t *trace) visitCall(call *ir.Instr, n int) {
	captures := effect.InputCaptures(call, n)
	memory := effect.CallMemory(call)
	isCopied := (captures.Other|captures.Result)&ir.CapturesProvenance != 0
	switch {
	case pointer.Forwards(call, false):
		t.follow(call)
	case isCopied && memory.Any()&ir.WriteAccess != 0:
		// The callee may leave a copy in memory, where the trace cannot follow.
		t.found(ir.ReadWriteAccess, func(ir.AttrKind) *obstacle { return passing(call, n, ir.AttrCaptures) })
		return
	case isCopied:
		t.follow(call)
	}
	if callee := call.CalledFunc(); callee != nil && n < len(callee.Params) && t.isAssumed(callee.Params[n]) {
		return
	}
	access := effect.InputAccess(call, n)
	allowed := memory.At(ir.ArgMem)
	if access&allowed != 0 || allowed == ir.NoAccess {
		access &= allowed
	} else if access != ir.NoAccess {
		access = ir.ReadAccess // as in LLVM, which does not see that the two exclude each other
	}
	t.found(access, func(kind ir.AttrKind) *obstacle { return passing(call, n, kind) })
}

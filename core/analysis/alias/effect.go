package alias

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// Orders reports whether i is a fence or an atomic that may make another thread's writes visible, or ours to it.
// It counts as reading and writing all memory.
func Orders(i *ir.Instr) bool {
	return i.Op == ir.OpFence || max(i.Ordering, i.FailureOrdering) > ir.Monotonic
}

// IsHint reports whether i is an intrinsic that claims to write memory only so that it stays where it is.
func IsHint(i *ir.Instr) bool {
	return effect.IsIntrinsic(i, "assume", "experimental.noalias.scope.decl", "sideeffect", "pseudoprobe",
		"allow.runtime.check", "allow.ubsan.check")
}

// Effect returns what an instruction may do to a location.
func (a Analysis) Effect(i *ir.Instr, at Location) ir.Access {
	var access ir.Access
	switch {
	case i.Call != nil:
		access = a.callEffect(i, at)
	case Orders(i), i.Op == ir.OpCatchPad, i.Op == ir.OpCatchRet, i.Op == ir.OpVAArg:
		access = ir.ReadWriteAccess
	case i.Address() == nil || a.Alias(Of(i), at).Kind == No:
		return ir.NoAccess
	case i.Op == ir.OpLoad:
		return ir.ReadAccess
	case i.Op == ir.OpStore:
		access = ir.WriteAccess
	default:
		access = ir.ReadWriteAccess
	}
	if access&ir.WriteAccess != 0 && IsConstant(at) {
		return access & ir.ReadAccess
	}
	return access
}

// IsConstant reports whether nothing may write a location while the function runs.
func IsConstant(at Location) bool {
	switch object := pointer.Base(at.Pointer).(type) {
	case *ir.Variable:
		if object.IsConstant {
			return true
		}
	case *ir.Param:
		if isRestrict(object) && effect.ParamAccess(object.Attrs())&ir.WriteAccess == 0 {
			return true
		}
	}
	return at.Access != nil && pointer.IsImmutable(at.Access)
}

// callEffect adds to what a call may do unasked what it may do through each pointer that it is given.
func (a Analysis) callEffect(call *ir.Instr, at Location) ir.Access {
	memory := effect.CallMemory(call)
	if memory == 0 && !hasCopiedArg(call) || IsHint(call) {
		return ir.NoAccess
	}
	if at.Access != nil && a.promisedApart(call, at.Access) != "" {
		return ir.NoAccess
	}
	access := a.EffectUnasked(call, at)
	for n := range call.NumOperands() - 1 {
		input := call.Operand(n + 1)
		if access == ir.ReadWriteAccess || !input.Type().Scalar().IsPointer() {
			continue
		}
		through := Location{Pointer: input, Size: Anywhere}
		allowed := effect.InputAccess(call, n) & memory.Any()
		if n < call.NumArgs() {
			through = OfArg(call, n)
			allowed &= memory.At(ir.ArgMem)
			if effect.ArgIs(call, n, ir.AttrByVal) {
				allowed = ir.ReadAccess // The call itself makes the copy, whatever the callee does.
			}
		}
		if allowed&^access != 0 && a.Alias(through, at).Kind != No {
			access |= allowed
		}
	}
	if effect.IsIntrinsic(call, "invariant.start", "experimental.guard") {
		return access & ir.ReadAccess
	}
	return access
}

func hasCopiedArg(call *ir.Instr) bool {
	for n := range call.NumArgs() {
		if effect.ArgIs(call, n, ir.AttrByVal) {
			return true
		}
	}
	return false
}

// errnoSize is the size of an int.
const errnoSize = 4

// EffectUnasked returns what a call may do to a location other than through its arguments.
func (a Analysis) EffectUnasked(call *ir.Instr, at Location) ir.Access {
	memory := effect.CallMemory(call)
	object := pointer.Object(at.Pointer)
	access := memory.At(ir.OtherMem)
	if at.Size <= errnoSize && !IsLocal(object) {
		access |= memory.At(ir.ErrnoMem)
	}
	if maySynchronise(call, memory) {
		access = ir.ReadWriteAccess
	}
	variable, _ := object.(*ir.Instr)
	isVariable := variable != nil && variable.Op == ir.OpAlloca
	switch {
	case variable == call, effect.CallIs(call, ir.AttrReturnsTwice):
		return ir.ReadWriteAccess
	case isVariable && effect.IsIntrinsic(call, "stackrestore"):
		if _, isFixed := variable.Operand(0).(ir.ConstInt); !isFixed || variable.Block() != a.f.Entry() {
			return ir.WriteAccess
		}
		return ir.NoAccess
	case access == ir.NoAccess, isVariable && (call.Call.Tail == ir.Tail || call.Call.Tail == ir.MustTail):
		return ir.NoAccess
	case isRestrict(object) && MayWait(call):
		return access
	case IsLocal(object) && !a.HasEscaped(object, call):
		return ir.NoAccess
	}
	return access
}

// MayWait reports whether a call may be a barrier or a lock. Other threads that run the same function then use the
// memory of a restrict parameter in turn. C does not allow that, but parallel code is full of it.
func MayWait(call *ir.Instr) bool {
	callee := call.CalledFunc()
	switch {
	case effect.CallIs(call, ir.AttrNoSync):
		return false
	case effect.CallIs(call, ir.AttrConvergent), maySynchronise(call, effect.CallMemory(call)):
		return true
	case callee == nil || strings.HasPrefix(callee.Name(), "omp_get_"):
		return false
	}
	threadLibraries := []string{"__kmpc_", "omp_", "pthread_", "sem_", "thrd_", "mtx_", "cnd_"}
	return slices.ContainsFunc(threadLibraries, func(prefix string) bool {
		return strings.HasPrefix(callee.Name(), prefix)
	})
}

// maySynchronise reports whether a call is of a definition that may order other threads' accesses. A spin lock is
// inferred to touch only its argument, and yet what it guards may change while it runs.
func maySynchronise(call *ir.Instr, memory ir.MemoryEffects) bool {
	callee := call.CalledFunc()
	isDefined := callee != nil && !callee.IsDeclaration()
	return isDefined && memory.Any() == ir.ReadWriteAccess && !effect.CallIs(call, ir.AttrNoSync)
}

// Disturbs reports whether an instruction may write something that a load or a call reads. The reader may also be a
// store, of which a pass asks whether memory still holds its value.
func (a Analysis) Disturbs(i, reader *ir.Instr) bool {
	switch {
	case effect.Access(i)&ir.WriteAccess == 0:
		return false
	case IsHint(i):
		return EndsPromise(i, reader)
	case reader.Op == ir.OpStore:
		return a.Effect(i, Of(reader).Untyped())&ir.WriteAccess != 0
	case reader.Call == nil:
		return a.Effect(i, Of(reader))&ir.WriteAccess != 0
	case i.Op == ir.OpStore && !Orders(i):
		return a.Effect(reader, Of(i))&ir.ReadAccess != 0
	case effect.CallMemory(reader).With(ir.ArgMem, ir.NoAccess) != 0:
		return true
	}
	for n := range reader.NumArgs() {
		if reader.Arg(n).Type().Scalar().IsPointer() && a.Effect(i, OfArg(reader, n))&ir.WriteAccess != 0 {
			return true
		}
	}
	return false
}

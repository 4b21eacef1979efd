package translate

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// An alloca is resident if each thread can keep one object for it, which all calls of its function use in turn. That is
// far cheaper than a new object for each call, and loses no finding if
//
//   - its address is confined: no copy of it outlasts the call or reaches another thread, so none can dangle;
//   - its function is simple: no call of it can begin on a thread while another is under way there.
//
// Both are worked out cautiously. A recursion, or a chain of over deepestInquiry calls, counts against either.

const deepestInquiry = 32

// An inquiry has the answers so far. One that is still being worked out stands as false.
type inquiry struct {
	// These have the answers of isConfined, holdsConfined and isSimple.
	confined, confining map[ir.Value]bool
	simple              map[*ir.Function]bool
	depth               int
	// variable is the one whose loads are being followed. What comes back to that, as in p++, goes nowhere new.
	// Only pointers of simple functions are followed, so no answer that assumes this is about a parameter.
	variable ir.Value
}

// answer returns what is known of a subject, and works that out if the question is new.
func answer[Subject comparable](q *inquiry, known *map[Subject]bool, subject Subject, work func() bool) bool {
	if holds, isKnown := (*known)[subject]; isKnown {
		return holds
	}
	if q.depth == deepestInquiry {
		return false
	}
	if *known == nil {
		*known = map[Subject]bool{}
	}
	(*known)[subject] = false
	q.depth++
	holds := work()
	q.depth--
	(*known)[subject] = holds
	return holds
}

// allocate emits the Alloca of so many items of a size, whose address is a value of the IR.
func (f *function) allocate(pointer ir.Value, to, count reg, size uint64) {
	in := bytecode.Instr{Op: bytecode.Alloca, A: to, B: count, Imm: size}
	alloca, isInstr := pointer.(*ir.Instr)
	isOnePerCall := !isInstr || isSingleAlloca(alloca) && alloca.Block() == f.fn.Entry()
	isSmall := size > 0 && size <= bytecode.LargestResident
	if isOnePerCall && isSmall && f.inquiry.isSimple(f.fn) && f.inquiry.isConfined(pointer) {
		in.Size = bytecode.Resident
		f.result.StackBytes += uint32(size)
	}
	f.emit(in)
}

// borrowers are the library functions that call nothing of the program's, and keep no pointer that they are given.
// Some return one.
const borrowers = `
	rand_r strlen strcmp strncmp memcmp strcpy memcpy memmove memset puts putchar __assert_fail
	malloc calloc abs labs fabs sqrt sin cos tan atan atan2 exp log pow floor ceil round fmin fmax fmod
	fabsf sqrtf sinf cosf expf logf powf fminf fmaxf omp_get_thread_num omp_get_num_threads`

// otherLeaves are more that call nothing of the program's. printf can keep a pointer, as the text of a %p.
const otherLeaves = `
	free rand pthread_mutex_lock pthread_mutex_unlock omp_set_lock omp_unset_lock __kmpc_critical __kmpc_end_critical
	__kmpc_global_thread_num pthread_rwlock_rdlock pthread_rwlock_wrlock pthread_rwlock_unlock printf sprintf snprintf`

func isAmong(names string, callee *ir.Function) bool {
	return slices.Contains(strings.Fields(names), callee.Name())
}

// isSimple reports whether a function with a body calls only simple ones, and library functions that call nothing.
func (q *inquiry) isSimple(fn *ir.Function) bool {
	return answer(q, &q.simple, fn, func() bool {
		for instr := range fn.Instrs() {
			if instr.Op.IsCall() && !q.isSimpleCall(instr) {
				return false
			}
		}
		return true
	})
}

func (q *inquiry) isSimpleCall(call *ir.Instr) bool {
	switch callee := call.CalledFunc(); {
	case callee == nil || call.Op != ir.OpCall:
		return false
	case callee.IsDeclaration():
		return strings.HasPrefix(callee.Name(), "llvm.") || isAmong(borrowers, callee) || isAmong(otherLeaves, callee)
	default:
		return q.isSimple(callee)
	}
}

// isConfined reports whether a pointer, and all that are made from it, are gone when its function returns.
func (q *inquiry) isConfined(pointer ir.Value) bool {
	return answer(q, &q.confined, pointer, func() bool {
		for use := range pointer.Uses() {
			if !q.confines(use) {
				return false
			}
		}
		return true
	})
}

// confines is isConfined for one use of a pointer. The marker of a lifetime does not, since it needs an object to end.
func (q *inquiry) confines(use *ir.Use) bool {
	switch user := use.Instr(); {
	case user == nil:
		return false
	case isPlainAccess(use) || user.Op == ir.OpICmp:
		return true
	case user.Op == ir.OpGetElementPtr:
		return q.isConfined(user)
	case user.Op == ir.OpStore && use.Index() == 0:
		return user.Address() == q.variable || q.holdsConfined(user.Address())
	case user.Op == ir.OpCall:
		return q.isConfinedArgument(user, use.Value())
	}
	return false
}

// holdsConfined reports whether a place is a variable that is only stored to, and loaded as a pointer that is confined.
func (q *inquiry) holdsConfined(place ir.Value) bool {
	if !isAlloca(place) {
		return false
	}
	outer := q.variable
	q.variable = place
	defer func() { q.variable = outer }()
	return answer(q, &q.confining, place, func() bool {
		for use := range place.Uses() {
			user := use.Instr()
			if !isPlainAccess(use) {
				return false
			}
			letsOut := user.Op == ir.OpLoad && (!user.Type().IsPointer() || !q.isConfined(user))
			if letsOut {
				return false
			}
		}
		return true
	})
}

// isConfinedArgument reports whether a call confines a pointer, in each place at which it is passed.
func (q *inquiry) isConfinedArgument(call *ir.Instr, pointer ir.Value) bool {
	callee := call.CalledFunc()
	switch {
	case callee == nil:
		return false
	case callee.IsDeclaration():
		isResultGone := !call.Type().IsPointer() || !call.HasUses()
		isBulk := callsIntrinsic(call, "memcpy") || callsIntrinsic(call, "memmove") || callsIntrinsic(call, "memset")
		return isBulk || isAmong(borrowers, callee) && isResultGone
	case call.NumArgs() != len(callee.Params):
		return false
	}
	for i, param := range callee.Params {
		if call.Arg(i) == pointer && !param.Attrs().Has(ir.AttrByVal) && !q.isConfined(param) {
			return false
		}
	}
	return true
}

// isCopiedAtOnce reports whether all that a function does with a parameter is to copy from it, before it could have
// changed or shown anything. If that is passed by value, the copy can be made from the caller's original.
// Our front end makes such a copy, and takes that for the variable. In other IR a debugger may show the parameter.
func isCopiedAtOnce(fn *ir.Function, param *ir.Param) bool {
	uses := slices.Collect(param.Uses())
	if len(uses) != 1 {
		return false
	}
	for instr := range fn.Entry().Instrs() {
		isCopy := callsIntrinsic(instr, "memcpy") && isAlloca(instr.Arg(0))
		if instr == uses[0].Instr() {
			return isCopy && instr.Verbatim && instr.Arg(1) == ir.Value(param)
		}
		isSpill := instr.Op == ir.OpStore && isAlloca(instr.Address())
		if instr.Op != ir.OpAlloca && !isCopy && !isSpill {
			return false
		}
	}
	return false
}

func isAlloca(value ir.Value) bool { return ir.MadeBy(value, ir.OpAlloca) != nil }

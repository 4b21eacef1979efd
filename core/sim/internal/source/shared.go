package source

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// MayBeShared reports whether the address of a local could reach another thread: whether it goes to
// a construct, to a new thread, to a function of the program, or into memory.
func MayBeShared(alloca *ir.Instr) bool {
	if alloca.Op != ir.OpAlloca || !escapes(alloca) {
		return false
	}
	// Where variables have names, one without is the compiler's.
	hasNames := alloca.Name() != "" || alloca.Func().Metadata.Get("dbg") != nil
	return !hasNames || Held(alloca).Name != ""
}

// escapes reports whether a pointer, or one derived from it, is used for more than accesses and comparisons.
func escapes(pointer *ir.Instr) bool {
	for use := range pointer.Uses() {
		user := use.Instr()
		switch {
		case user.Op == ir.OpGetElementPtr:
			if escapes(user) {
				return true
			}
		case user.Op == ir.OpStore && use.Index() == 0:
			if !isReductionList(user.Address()) {
				return true
			}
		case user.Op.IsCall():
			if mayShare(user, use.Index()-1) {
				return true
			}
		case user.Address() == nil && user.Op != ir.OpICmp:
			return true
		}
	}
	return false
}

// mayShare reports whether a call could show one of its arguments to another thread.
func mayShare(call *ir.Instr, argument int) bool {
	callee := call.CalledFunc()
	if callee == nil || !callee.IsDeclaration() || isConstruct(call) {
		return true
	}
	startsThread := callee.Name() == "pthread_create" || callee.Name() == "thrd_create"
	return startsThread && argument == call.NumArgs()-1
}

// isReductionList reports whether an address is in the array by which a reduction gives its private copies to libomp.
func isReductionList(address ir.Value) bool {
	base, _ := Base(address)
	for use := range base.Uses() {
		call := use.Instr()
		if call != nil && strings.HasPrefix(calleeName(call), "__kmpc_reduce") {
			return true
		}
	}
	return false
}

package machine

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

// Mark implements guest.Control.
func (t *Thread) Mark() guest.Mark {
	depth := len(t.frames) - 2
	caller := &t.frames[depth]
	return guest.Mark{uint64(depth), uint64(caller.pc), uint64(len(t.natives)), uint64(len(t.locals)), t.identify(caller)}
}

// identify tells a call from most others that come to lie at its depth.
func (t *Thread) identify(f *frame) uint64 {
	return uint64(f.callers)*31 + uint64(f.function)<<16 + uint64(t.id)
}

// ReturnTo implements guest.Control.
func (t *Thread) ReturnTo(mark guest.Mark, result uint64) bool {
	depth, pc, natives, locals, identity := mark[0], mark[1], mark[2], mark[3], mark[4]
	if depth >= uint64(len(t.frames)-1) || identity != t.identify(&t.frames[depth]) || natives > uint64(len(t.natives)) {
		return false
	}
	t.freeLocals(int(locals))
	t.frames, t.natives = t.frames[:depth+1], t.natives[:natives-1]
	t.top().pc = uint32(pc)
	t.startNative(func(t guest.Thread, _ guest.Args) { t.Return(result) }, nil)
	return true
}

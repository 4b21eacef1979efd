package machine

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A native is a call of a library function. At most one of its four functions
// is set, and that is what it does next. With none, it returns.
type native struct {
	start guest.Func
	args  guest.Args
	// then follows an event. With a value, it follows a call or an atomic access.
	then          func()
	thenWithValue func(uint64)
	received      uint64
	result        [4]uint64
	// interruption, if not nil, may end any of its waits.
	interruption *guest.Interruption
}

func (t *Thread) native() *native { return &t.natives[len(t.natives)-1] }

func (t *Thread) startNative(f guest.Func, args []uint64) {
	words := t.push(nativeFrame, uint32(len(args)), nativeStack)
	copy(words, args)
	if len(t.natives) == cap(t.natives) {
		t.natives = grown(t, t.natives, len(t.natives)+1, freeNatives, nativeBytes)
	}
	t.natives = append(t.natives, native{start: f, args: guest.Args{Thread: t, Words: words}})
}

// continueNative runs the next stretch of the library function on top.
func (t *Thread) continueNative() {
	t.Charge(nativeCost)
	n, depth := t.native(), len(t.frames)
	start, then, thenWithValue := n.start, n.then, n.thenWithValue
	switch n.start, n.then, n.thenWithValue = nil, nil, nil; {
	case start != nil:
		start(t, n.args)
	case then != nil:
		then()
	case thenWithValue != nil:
		thenWithValue(n.received)
	}
	if len(t.frames) == depth && !t.waiting && t.native().start == nil {
		result := t.native().result
		t.natives = t.natives[:len(t.natives)-1]
		t.leave(result[:])
	}
}

// Return implements guest.Control.
func (t *Thread) Return(words ...uint64) { copy(t.native().result[:], words) }

// Call implements guest.Control.
func (t *Thread) Call(function uint64, args []uint64, then func(result uint64)) {
	t.native().thenWithValue = then
	t.call(function, args, nil)
}

// Await implements guest.Sync.
func (t *Thread) Await(event guest.Event, then func()) {
	event, then = t.interruptible(event, then)
	t.native().then = then
	t.waiting, t.event, t.deadline = true, event, 0
}

// Atomic implements guest.Sync.
func (t *Thread) Atomic(access guest.Atomic, then func(old uint64)) {
	t.native().thenWithValue = then
	t.awaitAtomic(access)
}

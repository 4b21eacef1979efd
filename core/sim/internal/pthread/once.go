package pthread

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// A once is an initialisation that the first thread to ask for it does: that of
// a pthread_once_t, or of a static variable in C++.
type once struct {
	runner   guest.Thread
	finished bool
	clock    hb.Clock
}

var onces = table{
	"pthread_once": callOnce,
	"__cxa_guard_acquire": func(l *Library, t guest.Thread, a guest.Args) {
		l.once(t, a.Word(0)).begin(t, a.Word(0), func() { t.Return(1) })
	},
	"__cxa_guard_release": func(l *Library, t guest.Thread, a guest.Args) {
		l.once(t, a.Word(0)).finish(t)
		t.Atomic(guest.Atomic{Op: guest.AtomicStore, Order: ir.Release, Size: 1, Address: a.Word(0), Operand: 1}, func(uint64) {})
	},
}

func (l *Library) once(t guest.Thread, address uint64) *once {
	t.Raw(address, 1)
	o, known := l.objects[address].(*once)
	if !known {
		o = &once{}
		l.keep(t, address, o)
	}
	return o
}

// begin calls first if t is the first to come, and otherwise waits for that one.
func (o *once) begin(t guest.Thread, address uint64, first func()) {
	key := guest.Key{Owner: address, Part: 1}
	t.Await(guest.Event{Kind: guest.Claim, Key: key}, func() {
		if o.runner == nil {
			o.runner = t
			first()
			return
		}
		t.Await(guest.Event{
			Kind: guest.Wait, Key: key, Ready: func() bool { return o.finished },
			Explain: func() (string, []guest.Thread) { return "an initialisation to finish", []guest.Thread{o.runner} },
		}, func() { t.Acquire(&o.clock) })
	})
}

func (o *once) finish(t guest.Thread) {
	o.finished = true
	t.Release(&o.clock)
}

func callOnce(l *Library, t guest.Thread, a guest.Args) {
	o := l.once(t, a.Word(0))
	o.begin(t, a.Word(0), func() { t.Call(a.Word(1), nil, func(uint64) { o.finish(t) }) })
}

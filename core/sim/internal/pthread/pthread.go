// Package pthread has POSIX threads and semaphores, and C11's threads.h, with
// the layouts of glibc on x86-64.
//
// The state of a mutex or the like is kept here, under its address. Its bytes
// hold only what a static initialiser can say. Initialising and destroying it
// write them, and every other call reads them, so the checkers see its lifetime.
package pthread

import (
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A Process is what threads need of the other libraries.
type Process struct {
	// Exit is C's exit.
	Exit     func(t guest.Thread, status int)
	SetErrno func(t guest.Thread, code guest.Errno)
	// Forget is called as a thread ends.
	Forget func(t guest.Thread)
	Cores  int
	// Cancels says that the program calls pthread_cancel, and PollsEnds that it joins without waiting for ever.
	// Each needs events that other programs are spared.
	Cancels, PollsEnds bool
}

// A Library is the threads of one execution.
type Library struct {
	process Process
	selves  map[guest.Thread]*thread
	handles map[uint64]*thread
	// byID has the latest thread with each ID.
	byID map[int]*thread
	// running are the threads that the program has started, and that have not ended.
	running map[*thread]bool
	keys    []key
	// objects has the state of each mutex, condition variable and so on.
	objects map[uint64]any
	// semaphores has the address of each one that has a name.
	semaphores   map[string]uint64
	concurrency  uint64
	hasAbandoned bool
	signalState
}

type (
	table    = guest.Table[*Library]
	function = func(*Library, guest.Thread, guest.Args)
)

// New returns the library for an execution.
func New(process Process) *Library {
	return &Library{
		process: process, selves: map[guest.Thread]*thread{}, handles: map[uint64]*thread{}, byID: map[int]*thread{},
		running: map[*thread]bool{}, objects: map[uint64]any{}, semaphores: map[string]uint64{},
		signalState: signalState{actions: map[int]action{}},
	}
}

// Function implements guest.Library.
func (l *Library) Function(name string) guest.Func {
	return guest.Bind(l, name, threads, attributes, cancellations, cleanups, scheduling, signals,
		mutexes, conditions, rwlocks, barriers, semaphores, onces, specifics, c11)
}

// Variable implements guest.Library.
func (*Library) Variable(guest.Thread, string, uint64) []byte { return nil }

func nothing(*Library, guest.Thread, guest.Args) {}

// A reply ends a call with an error number, or with 0.
type reply func(guest.Errno)

// An operation is a function that POSIX and C11 share but for the form of its result.
type operation func(l *Library, t guest.Thread, a guest.Args, done reply)

func posix(op operation) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		op(l, t, a, func(code guest.Errno) { t.Return(uint64(code)) })
	}
}

// A layout says what a sort of object is called, and where its bytes have the
// int that tells its variety.
type layout struct {
	noun          string
	size, variety uint64
}

// destroyed is the variety of an object that has been destroyed.
const destroyed = 0xffffffff

func (y layout) init(l *Library, t guest.Thread, address, variety uint64) {
	t.Store(address+y.variety, 4, variety)
	l.drop(t, address)
}

func (y layout) destroy(l *Library, t guest.Thread, address uint64) { y.init(l, t, address, destroyed) }

// find returns the state of the object that an argument points to. On its first
// use that is made from a name for reports, and the variety.
func find[T any](l *Library, y layout, a guest.Args, index int, create func(key guest.Key, name string, variety uint64) *T) *T {
	t, address := a.Thread, a.Word(index)
	name := func() string { return guest.Called(y.noun, t.NameOf(address, y.size)) }
	if l.objects[address] == nil && t.IsUnwritten(address+y.variety) {
		t.Report(finding.APIMisuse, name()+" is used before it is initialised")
	}
	variety := guest.LoadAny(t, address+y.variety, 4)
	if variety == destroyed {
		t.Fail(finding.APIMisuse, name()+" is used after it is destroyed")
	}
	state, known := l.objects[address].(*T)
	if !known {
		state = create(guest.Key{Owner: address}, name(), variety)
		l.keep(t, address, state)
	}
	return state
}

// A patience says how long a call may wait: some nanoseconds, or one of the constants.
type patience int64

const (
	never   patience = 0
	forever patience = -1
	// overdue is for a time that has passed.
	overdue patience = 1
)

// A limit finds a call's patience in its arguments.
type limit func(t guest.Thread, a guest.Args) (p patience, valid bool)

func always(p patience) limit {
	return func(guest.Thread, guest.Args) (patience, bool) { return p, true }
}

// until is the limit that an argument gives as a struct timespec.
func until(index int) limit {
	return func(t guest.Thread, a guest.Args) (patience, bool) {
		wait, valid := guest.Until(t, a.Word(index))
		return max(patience(wait), overdue), valid
	}
}

// A waiting is an operation that may have to wait.
type waiting func(l *Library, t guest.Thread, a guest.Args, p patience, done reply)

func (op waiting) within(limit limit) operation {
	return func(l *Library, t guest.Thread, a guest.Args, done reply) {
		if p, valid := limit(t, a); valid {
			op(l, t, a, p, done)
		} else {
			done(guest.EINVAL)
		}
	}
}

// failure is the error of a call whose patience has run out.
func (p patience) failure() guest.Errno {
	if p == never {
		return guest.EBUSY
	}
	return guest.ETIMEDOUT
}

// claim waits until an event is ready, as far as patience goes, and then takes what it was for.
func (p patience) claim(t guest.Thread, event guest.Event, take func(), done reply) {
	ready := event.Ready
	if event.Timeout = max(int64(p), 0); p == never {
		event.Ready = nil
	}
	t.Await(event, func() {
		if !ready() {
			done(p.failure())
			return
		}
		take()
		done(0)
	})
}

package libc

import (
	"bytes"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// support has the locks that compilers' code relies on: libatomic, and C++'s guards of static variables.
var support = table{
	"__atomic_load":  locked(func(t guest.Thread, size, object uint64, a guest.Args) { t.Copy(a.Word(2), object, size) }),
	"__atomic_store": locked(func(t guest.Thread, size, object uint64, a guest.Args) { t.Copy(object, a.Word(2), size) }),
	"__atomic_exchange": locked(func(t guest.Thread, size, object uint64, a guest.Args) {
		old := bytes.Clone(t.ReadAny(object, size))
		t.Copy(object, a.Word(2), size)
		t.Write(a.Word(3), old)
	}),
	"__atomic_compare_exchange": locked(func(t guest.Thread, size, object uint64, a guest.Args) {
		if bytes.Equal(bytes.Clone(t.ReadAny(object, size)), t.ReadAny(a.Word(2), size)) {
			t.Copy(object, a.Word(3), size)
			t.Return(1)
		} else {
			t.Copy(a.Word(2), object, size)
		}
	}),
	"__atomic_is_lock_free": returning(0),

	"__cxa_guard_acquire": func(l *Library, t guest.Thread, a guest.Args) {
		guard := l.mutex(a.Word(0), "the initialisation of a static variable")
		guard.Lock(t, func() {
			if guest.Peek(t, a.Word(0), 1) != 0 {
				guard.Unlock(t, guest.Done)
			} else {
				t.Return(1)
			}
		})
	},
	"__cxa_guard_release": func(l *Library, t guest.Thread, a guest.Args) {
		t.Atomic(guest.ReleaseStore(a.Word(0), 1, 1), func(uint64) { l.mutex(a.Word(0), "").Unlock(t, guest.Done) })
	},
	"__cxa_pure_virtual": func(_ *Library, t guest.Thread, _ guest.Args) {
		t.Fail(finding.UndefinedBehavior, "the program calls a pure virtual function")
	},
}

func (l *Library) mutex(address uint64, name string) *guest.Mutex {
	if l.mutexes[address] == nil {
		l.mutexes[address] = &guest.Mutex{Key: guest.Key{Owner: address, Part: 1}, Name: name}
	}
	return l.mutexes[address]
}

// locked is an access to an object that is too large for an atomic instruction.
func locked(access func(t guest.Thread, size, object uint64, a guest.Args)) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		lock := l.mutex(a.Word(1), "the lock of a large atomic object")
		lock.Lock(t, func() {
			access(t, a.Word(0), a.Word(1), a)
			lock.Unlock(t, guest.Done)
		})
	}
}

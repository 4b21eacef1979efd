package pthread

import (
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A layout describes a type such as pthread_mutex_t.
//
// Of an object's bytes only one int matters, its variety: the type of a mutex, the count of a barrier, the first
// value of a semaphore. That is all that it takes to make the object's state, which is put off until its first use.
// So an object that was initialised statically is like any other.
type layout struct {
	// noun is what reports call such an object.
	noun                string
	size, varietyOffset uint64
}

func (y layout) init(l *Library, t guest.Thread, address, variety uint64) {
	t.Store(address+y.varietyOffset, 4, variety)
	l.drop(t, address)
}

func (y layout) destroy(l *Library, t guest.Thread, address uint64) {
	y.init(l, t, address, guest.Destroyed)
}

// A creator makes the state of an object, from the key of its events, a name for reports, and its variety.
type creator[T any] func(key guest.Key, name string, variety uint64) *T

// find returns the state of the object that an argument points to, and creates that at the object's first use.
func find[T any](l *Library, y layout, a guest.Args, index int, create creator[T]) *T {
	t := a.Thread
	address := a.Word(index)
	name := func() string { return guest.Called(y.noun, t.NameOf(address, y.size)) }
	kept := l.objects[address]
	if kept == nil && t.IsUnwritten(address+y.varietyOffset) {
		t.Report(finding.APIMisuse, name()+" is used before it is initialised")
	}
	variety := guest.LoadAny(t, address+y.varietyOffset, 4)
	if variety == guest.Destroyed {
		t.Fail(finding.APIMisuse, name()+" is used after it is destroyed")
	}
	state, known := kept.(*T)
	if !known {
		state = create(guest.Key{Owner: address}, name(), variety)
		l.keep(t, address, state)
	}
	return state
}

// dropIfRenewed is for the objects that C++ constructs and destroys without a call. The first byte is set at each
// use, so if it is 0, the object is new, and any state at its address was that of an earlier one.
func (l *Library) dropIfRenewed(t guest.Thread, address uint64) {
	inUse := t.Raw(address, 1)
	if inUse[0] == 0 {
		inUse[0] = 1
		l.drop(t, address)
	}
}

// keep makes some state that of the object at an address.
func (l *Library) keep(t guest.Thread, address uint64, state any) {
	l.drop(t, address)
	t.Hold(costOf(state))
	l.objects[address] = state
}

// drop forgets the state of the object at an address, if it has any.
func (l *Library) drop(t guest.Thread, address uint64) {
	if state := l.objects[address]; state != nil {
		t.EndStreak()
		t.LetGo(costOf(state))
		delete(l.objects, address)
	}
}

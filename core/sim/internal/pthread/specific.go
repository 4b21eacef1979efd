package pthread

import (
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A key is what a pthread_key_t stands for. That is its index, which is never used again.
type key struct {
	destructor uint64
	deleted    bool
}

// destructorRounds is PTHREAD_DESTRUCTOR_ITERATIONS: how often values that destructors set again are destroyed.
const destructorRounds = 4

var specifics = table{
	"pthread_key_create":  createKey,
	"pthread_key_delete":  posix(deleteKey),
	"pthread_getspecific": getSpecific,
	"pthread_setspecific": posix(setSpecific),
}

func createKey(l *Library, t guest.Thread, a guest.Args) {
	t.Await(guest.Event{Kind: guest.Claim, Key: guest.KeyTable}, func() {
		t.Store(a.Word(0), 4, uint64(len(l.keys)))
		t.Hold(keyCost)
		l.keys = append(l.keys, key{destructor: a.Word(1)})
	})
}

func (l *Library) isKey(index uint64) bool {
	return index < uint64(len(l.keys)) && !l.keys[index].deleted
}

func deleteKey(l *Library, _ guest.Thread, a guest.Args, done reply) {
	if !l.isKey(a.Word(0)) {
		done(guest.EINVAL)
		return
	}
	l.keys[a.Word(0)] = key{deleted: true}
}

func getSpecific(l *Library, t guest.Thread, a guest.Args) {
	if l.isKey(a.Word(0)) {
		t.Return(l.self(t).values[a.Word(0)])
	}
}

func setSpecific(l *Library, t guest.Thread, a guest.Args, done reply) {
	if !l.isKey(a.Word(0)) {
		done(guest.EINVAL)
		return
	}
	th := l.self(t)
	if th.values == nil {
		th.values = map[uint64]uint64{}
	}
	if _, isSet := th.values[a.Word(0)]; !isSet {
		t.Hold(valueCost)
	}
	th.values[a.Word(0)] = a.Word(1)
}

// destroyValues calls the destructors of a thread's values.
func (l *Library) destroyValues(th *thread, rounds int, then func()) {
	if rounds == 0 || len(th.values) == 0 {
		then()
		return
	}
	l.destroyEach(th, slices.Sorted(maps.Keys(th.values)), func() { l.destroyValues(th, rounds-1, then) })
}

// destroyEach is one round. As POSIX asks, a value is null again by the time that its destructor is called.
func (l *Library) destroyEach(th *thread, keys []uint64, then func()) {
	for i, index := range keys {
		value := th.values[index]
		destructor := l.keys[index].destructor
		th.LetGo(valueCost)
		delete(th.values, index)
		if value != 0 && destructor != 0 {
			th.Call(destructor, []uint64{value}, func(uint64) { l.destroyEach(th, keys[i+1:], then) })
			return
		}
	}
	then()
}

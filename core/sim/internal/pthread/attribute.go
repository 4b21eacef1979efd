package pthread

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A field is a setting within an object of attributes.
type field struct {
	offset uint64
	size   int
	// least and most bound its values.
	least, most uint64
}

const (
	attributesSize = 56
	leastStack     = 16 << 10
	usualStack     = 8 << 20
	usualGuard     = 4 << 10
	// processScope is a contention scope that Linux does not have.
	processScope = 1
)

var (
	detachState = field{0, 4, 0, 1}
	scope       = field{4, 4, 0, 0}
	stackSize   = field{8, 8, leastStack, 1 << 62}
	guardSize   = field{16, 8, 0, 1 << 62}
	policy      = field{24, 4, 0, roundRobin}
	// explicitPolicy says that the thread does not inherit its policy and its priority.
	explicitPolicy = field{28, 4, 0, 1}
	priority       = field{offset: 32, size: 4}
	// affinity points to a copy of a cpu_set_t, or is null.
	affinity = field{offset: 40, size: 8}

	mutexType = field{0, 1, 0, adaptive}
	shared    = field{1, 1, 0, 1}
)

// fields are by the name of their setter, less its "set". Few have any effect here.
var fields = []struct {
	object, name string
	field
}{
	{"attr", "detachstate", detachState}, {"attr", "stacksize", stackSize}, {"attr", "scope", scope},
	{"attr", "guardsize", guardSize}, {"attr", "schedpolicy", policy}, {"attr", "inheritsched", explicitPolicy},
	{"mutexattr", "type", mutexType}, {"mutexattr", "pshared", shared}, {"mutexattr", "protocol", field{2, 1, 0, 2}},
	{"condattr", "clock", field{0, 1, 0, 1}}, {"condattr", "pshared", shared},
	{"rwlockattr", "pshared", shared}, {"barrierattr", "pshared", shared},
}

var attributes = func() table {
	functions := table{}
	for _, f := range fields {
		prefix := "pthread_" + f.object
		functions[prefix+"_init"] = func(_ *Library, t guest.Thread, a guest.Args) { t.Store(a.Word(0), 4, 0) }
		functions[prefix+"_destroy"] = nothing
		functions[prefix+"_set"+f.name] = f.set
		functions[prefix+"_get"+f.name] = f.get
	}
	functions["pthread_attr_init"] = initAttributes
	functions["pthread_attr_setscope"] = setScope
	functions["pthread_attr_setschedparam"] = setPriority
	functions["pthread_attr_getschedparam"] = priority.get
	return functions
}()

func initAttributes(_ *Library, t guest.Thread, a guest.Args) {
	t.Fill(a.Word(0), attributesSize, 0)
	t.Store(a.Word(0)+stackSize.offset, stackSize.size, usualStack)
	t.Store(a.Word(0)+guardSize.offset, guardSize.size, usualGuard)
}

func setScope(l *Library, t guest.Thread, a guest.Args) {
	if a.Int(1) == processScope {
		t.Return(uint64(guest.ENOTSUP))
	} else {
		scope.set(l, t, a)
	}
}

func setPriority(_ *Library, t guest.Thread, a guest.Args) {
	value := t.Load(a.Word(1), 4)
	if !fitsPolicy(int(policy.of(t, a.Word(0))), value) {
		t.Return(uint64(guest.EINVAL))
		return
	}
	t.Store(a.Word(0)+priority.offset, priority.size, value)
}

func (f field) of(t guest.Thread, object uint64) uint64 {
	if object == 0 {
		return 0
	}
	return t.Load(object+f.offset, f.size)
}

func (f field) set(_ *Library, t guest.Thread, a guest.Args) {
	if value := a.Word(1); value < f.least || value > f.most {
		t.Return(uint64(guest.EINVAL))
	} else {
		t.Store(a.Word(0)+f.offset, f.size, value)
	}
}

func (f field) get(_ *Library, t guest.Thread, a guest.Args) {
	t.Store(a.Word(1), max(f.size, 4), f.of(t, a.Word(0)))
}

type threadAttributes struct {
	detached bool
	stack    uint64
	placement
}

// usualAttributes are those of a thread that t creates with no wishes.
func (l *Library) usualAttributes(t guest.Thread) threadAttributes {
	return threadAttributes{placement: l.self(t).placement}
}

// readAttributes takes a pthread_attr_t, which may be null. It fails if no thread can have those attributes.
func (l *Library) readAttributes(t guest.Thread, object uint64) (wish threadAttributes, problem guest.Errno) {
	wish = l.usualAttributes(t)
	wish.detached = detachState.of(t, object) != 0
	wish.stack = stackSize.of(t, object)
	if explicitPolicy.of(t, object) != 0 {
		problem = refusal(int(policy.of(t, object)), priority.of(t, object))
	}
	if set := affinity.of(t, object); set != 0 && problem == 0 {
		problem = l.confine(&wish.placement, readSet(t, set, t.SizeOf(memory.Runtime, set)))
	}
	return wish, problem
}

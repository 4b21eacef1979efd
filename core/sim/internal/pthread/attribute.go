package pthread

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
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
)

var (
	detachState = field{0, 4, 0, 1}
	stackSize   = field{8, 8, leastStack, 1 << 62}
	mutexType   = field{0, 1, 0, adaptive}
)

// fields are by the name of their setter, less its "set". Few have any effect here.
var fields = []struct {
	object, name string
	field
}{
	{"attr", "detachstate", detachState}, {"attr", "stacksize", stackSize},
	{"attr", "scope", field{4, 4, 0, 0}}, {"attr", "guardsize", field{16, 8, 0, 1 << 62}},
	{"attr", "schedpolicy", field{24, 4, 0, 2}}, {"attr", "inheritsched", field{28, 4, 0, 1}},
	{"mutexattr", "type", mutexType}, {"mutexattr", "pshared", field{1, 1, 0, 1}}, {"mutexattr", "protocol", field{2, 1, 0, 2}},
	{"condattr", "clock", field{0, 1, 0, 1}}, {"condattr", "pshared", field{1, 1, 0, 1}},
	{"rwlockattr", "pshared", field{1, 1, 0, 1}}, {"barrierattr", "pshared", field{1, 1, 0, 1}},
}

var attributes = func() table {
	functions := table{"pthread_attr_init": func(_ *Library, t guest.Thread, a guest.Args) {
		t.Fill(a.Word(0), attributesSize, 0)
		t.Store(a.Word(0)+stackSize.offset, stackSize.size, usualStack)
	}}
	for _, f := range fields {
		prefix := "pthread_" + f.object
		functions[prefix+"_set"+f.name], functions[prefix+"_get"+f.name], functions[prefix+"_destroy"] = f.set, f.get, nothing
		if f.object != "attr" {
			functions[prefix+"_init"] = func(_ *Library, t guest.Thread, a guest.Args) { t.Store(a.Word(0), 4, 0) }
		}
	}
	return functions
}()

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
}

func readAttributes(t guest.Thread, object uint64) threadAttributes {
	return threadAttributes{detachState.of(t, object) != 0, stackSize.of(t, object)}
}

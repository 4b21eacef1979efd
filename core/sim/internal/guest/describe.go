package guest

import "fmt"

// A Describer is a library that can say, for a debugger, what state its objects are in.
type Describer interface {
	// Describe returns the state of an object of a type such as "pthread_mutex_t", or "" if the type is not
	// the library's. It is given the object's bytes, and its address unless it is in a register.
	Describe(typeName string, address uint64, data []byte) string
}

// State says who holds m, which may be nil, and so many times if that is more than once.
func (m *Mutex) State(times int) string {
	switch {
	case m == nil || m.owner == nil:
		return "unlocked"
	case times > 1:
		return fmt.Sprintf("locked %d times by thread %d", times, m.owner.ID())
	}
	return fmt.Sprintf("locked by thread %d", m.owner.ID())
}

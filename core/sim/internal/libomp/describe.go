package libomp

import "encoding/binary"

// Describe implements guest.Describer.
func (l *Library) Describe(typeName string, _ uint64, data []byte) string {
	isLock := typeName == "omp_lock_t" || typeName == "omp_nest_lock_t"
	if !isLock || len(data) < 8 {
		return ""
	}
	handle := binary.LittleEndian.Uint64(data)
	if l.locks[handle] == nil {
		return "not initialised"
	}
	if held := l.root.mutexes[handle]; held != nil {
		return held.State(int(held.depth))
	}
	return "unlocked"
}

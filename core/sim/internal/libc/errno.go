package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

var errors = table{
	"__errno_location": func(l *Library, t guest.Thread, _ guest.Args) { t.Return(l.errnoLocation(t)) },
}

func (l *Library) errnoLocation(t guest.Thread) uint64 {
	if l.errnos[t] == 0 {
		l.errnos[t] = t.Allocate(memory.Runtime, 4, true)
	}
	return l.errnos[t]
}

// SetErrno sets a thread's errno.
func (l *Library) SetErrno(t guest.Thread, code guest.Errno) {
	t.Store(l.errnoLocation(t), 4, uint64(code))
}

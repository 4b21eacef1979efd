package libc

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

var errors = table{
	"__errno_location": func(l *Library, t guest.Thread, _ guest.Args) { t.Return(l.errnoLocation(t)) },
	"strerror":         func(l *Library, t guest.Thread, a guest.Args) { t.Return(l.constant(t, errorText(a.Int(0)))) },
	"perror": func(l *Library, t guest.Thread, a guest.Args) {
		message := l.lastError(t) + "\n"
		if a.Word(0) != 0 && str(a, 0) != "" {
			message = str(a, 0) + ": " + message
		}
		l.standard[2].put(t, []byte(message), 0)
	},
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

// refuse sets errno, and returns -1 to the program.
func (l *Library) refuse(t guest.Thread, code guest.Errno) {
	l.SetErrno(t, code)
	t.Return(failure)
}

func (l *Library) lastError(t guest.Thread) string {
	return errorText(int(int32(t.Load(l.errnoLocation(t), 4))))
}

func errorText(code int) string {
	if text, known := errorTexts[code]; known {
		return text
	}
	return fmt.Sprintf("Unknown error %d", code)
}

var errorTexts = map[int]string{
	0: "Success", 1: "Operation not permitted", 2: "No such file or directory", 3: "No such process",
	4: "Interrupted system call", 5: "Input/output error", 9: "Bad file descriptor", 11: "Resource temporarily unavailable",
	12: "Cannot allocate memory", 13: "Permission denied", 14: "Bad address", 16: "Device or resource busy", 17: "File exists",
	20: "Not a directory", 21: "Is a directory", 22: "Invalid argument", 24: "Too many open files",
	25: "Inappropriate ioctl for device", 28: "No space left on device", 29: "Illegal seek", 32: "Broken pipe",
	33: "Numerical argument out of domain", 34: "Numerical result out of range", 35: "Resource deadlock avoided",
	36: "File name too long", 38: "Function not implemented", 39: "Directory not empty",
	84: "Invalid or incomplete multibyte or wide character", 95: "Operation not supported", 110: "Connection timed out",
}

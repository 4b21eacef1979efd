package libc

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

var errors = table{
	"__errno_location": func(l *Library, t guest.Thread, _ guest.Args) { t.Return(l.errnoLocation(t)) },
	"strerror":         func(l *Library, t guest.Thread, a guest.Args) { t.Return(l.constant(t, errorText(a.Int(0)))) },
	// GNU's strerror_r returns the text, and POSIX's stores it.
	"strerror_r": func(l *Library, t guest.Thread, a guest.Args) { t.Return(l.constant(t, errorText(a.Int(0)))) },
	"__xpg_strerror_r": func(_ *Library, t guest.Thread, a guest.Args) {
		text := errorText(a.Int(0))
		putString(t, a.Word(1), a.Word(2), []byte(text))
		switch {
		case errorTexts[a.Int(0)] == "":
			t.Return(uint64(guest.EINVAL))
		case uint64(len(text)) >= a.Word(2):
			t.Return(uint64(guest.ERANGE))
		default:
			t.Return(0)
		}
	},
	"perror": func(l *Library, t guest.Thread, a guest.Args) {
		message := l.lastError(t) + "\n"
		if a.Word(0) != 0 && str(a, 0) != "" {
			message = str(a, 0) + ": " + message
		}
		l.standard[stderr].put(t, []byte(message), 0)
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
	4: "Interrupted system call", 5: "Input/output error", 6: "No such device or address",
	7: "Argument list too long", 8: "Exec format error", 9: "Bad file descriptor", 10: "No child processes",
	11: "Resource temporarily unavailable", 12: "Cannot allocate memory", 13: "Permission denied",
	14: "Bad address", 15: "Block device required", 16: "Device or resource busy", 17: "File exists",
	18: "Invalid cross-device link", 19: "No such device", 20: "Not a directory", 21: "Is a directory",
	22: "Invalid argument", 23: "Too many open files in system", 24: "Too many open files",
	25: "Inappropriate ioctl for device", 26: "Text file busy", 27: "File too large", 28: "No space left on device",
	29: "Illegal seek", 30: "Read-only file system", 31: "Too many links", 32: "Broken pipe",
	33: "Numerical argument out of domain", 34: "Numerical result out of range", 35: "Resource deadlock avoided",
	36: "File name too long", 37: "No locks available", 38: "Function not implemented", 39: "Directory not empty",
	40: "Too many levels of symbolic links", 42: "No message of desired type", 43: "Identifier removed",
	61: "No data available", 62: "Timer expired", 71: "Protocol error", 75: "Value too large for defined data type",
	84: "Invalid or incomplete multibyte or wide character", 88: "Socket operation on non-socket",
	95: "Operation not supported", 98: "Address already in use", 104: "Connection reset by peer",
	105: "No buffer space available", 110: "Connection timed out", 111: "Connection refused",
	114: "Operation already in progress", 115: "Operation now in progress", 122: "Disk quota exceeded",
	125: "Operation canceled", 130: "Owner died", 131: "State not recoverable",
}

package libc

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

// programName is the first of every program's arguments.
const programName = "a.out"

// complaints are err.h and error.h.
var complaints = table{
	"warn": bsdComplaint(true, false), "warnx": bsdComplaint(false, false),
	"err": bsdComplaint(true, true), "errx": bsdComplaint(false, true),
	"error": func(l *Library, t guest.Thread, a guest.Args) {
		text := programName + ": " + l.formatted(t, str(a, 2), a.From(3))
		if a.Int(1) != 0 {
			text += ": " + errorText(a.Int(1))
		}
		l.report(t, text, func() {
			if a.Int(0) != 0 {
				l.Exit(t, a.Int(0))
			}
		})
	},
}

// bsdComplaint makes a function of err.h. One that exits has the status before its format.
func bsdComplaint(withErrno, exits bool) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		format := 0
		if exits {
			format = 1
		}
		text := programName + ": "
		if a.Word(format) != 0 {
			text += l.formatted(t, str(a, format), a.From(format+1))
		}
		if withErrno && a.Word(format) != 0 {
			text += ": "
		}
		if withErrno {
			text += l.lastError(t)
		}
		l.report(t, text, func() {
			if exits {
				l.Exit(t, a.Int(0))
			}
		})
	}
}

// report writes a line to standard error, and goes on.
func (l *Library) report(t guest.Thread, line string, then func()) {
	s := l.standard[stderr]
	s.useThen(t, s.writeEvent(), func() { s.write(t, []byte(line+"\n")) }, then)
}

// formatted returns what printf would print.
func (l *Library) formatted(t guest.Thread, format string, args guest.VarArgs) string {
	text, _ := l.format(t, format, args)
	return string(text)
}

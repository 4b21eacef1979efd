package libc

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/arith"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// The flags of open.
const (
	writeOnly = 1
	readWrite = 2
	create    = 0o100
	exclusive = 0o200
	truncate  = 0o1000
	appending = 0o2000
)

var modeFlags = map[rune]int{'w': writeOnly | create | truncate, 'a': writeOnly | create | appending, 'x': exclusive}

func flagsOf(mode string) (flags int) {
	for _, letter := range mode {
		flags |= modeFlags[letter]
	}
	if strings.Contains(mode, "+") {
		flags = flags&^writeOnly | readWrite
	}
	return flags
}

// openPath returns nil, with errno set, if a file cannot be opened.
func (l *Library) openPath(t guest.Thread, path string, flags int) *stream {
	l.descriptors()
	contents := l.disk[path]
	switch {
	case contents == nil && flags&create == 0:
		t.Note("a simulated program finds only the files that it has written itself, and '" + path + "' is not one")
		l.refuse(t, guest.ENOENT)
		return nil
	case contents == nil:
		contents = new([]byte)
		l.disk[path] = contents
	case flags&exclusive != 0:
		l.refuse(t, guest.EEXIST)
		return nil
	case flags&truncate != 0:
		*contents, l.used = nil, l.used-len(*contents)
	}
	return &stream{contents: contents, reads: flags&writeOnly == 0, writes: flags&(writeOnly|readWrite) != 0, appends: flags&appending != 0}
}

// onStream is a function of the stream that its first argument names.
func onStream(find streamArg, f func(s *stream, a guest.Args) (result int, code guest.Errno)) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		s, _ := find(l, a)
		if s.closed {
			l.refuse(t, guest.EBADF)
		} else if result, code := f(s, a); code != 0 {
			l.refuse(t, code)
		} else {
			t.Return(uint64(result))
		}
	}
}

func closeStream(s *stream, _ guest.Args) (int, guest.Errno) {
	s.closed = true
	return 0, 0
}

var files = allClaiming(guest.Files, table{
	"fopen": func(l *Library, t guest.Thread, a guest.Args) {
		s := l.openPath(t, str(a, 0), flagsOf(str(a, 1)))
		if t.Return(l.handle(t, s)); s != nil {
			l.register(s)
		}
	},
	"freopen": func(l *Library, t guest.Thread, a guest.Args) {
		old, s := l.file(a, 2), l.openPath(t, str(a, 0), flagsOf(str(a, 1)))
		if t.Return(0); s != nil {
			*old = *s
			t.Return(a.Word(2))
		}
	},
	"fdopen": func(l *Library, t guest.Thread, a guest.Args) {
		if s, _ := firstDescriptor(l, a); !s.closed {
			t.Return(l.handle(t, s))
		}
	},
	"tmpfile": func(l *Library, t guest.Thread, _ guest.Args) {
		s := &stream{contents: new([]byte), reads: true, writes: true}
		l.register(s)
		t.Return(l.handle(t, s))
	},
	"fileno": func(l *Library, t guest.Thread, a guest.Args) { t.Return(uint64(slices.Index(l.open, l.file(a, 0)))) },

	"fclose": onStream(firstFile, closeStream),
	"feof":   onStream(firstFile, func(s *stream, _ guest.Args) (int, guest.Errno) { return int(arith.Bit(s.atEnd)), 0 }),
	"ferror": onStream(firstFile, func(s *stream, _ guest.Args) (int, guest.Errno) { return int(arith.Bit(s.failed)), 0 }),
	"ftell":  onStream(firstFile, func(s *stream, _ guest.Args) (int, guest.Errno) { return s.tell(), 0 }),
	"fseek":  onStream(firstFile, func(s *stream, a guest.Args) (int, guest.Errno) { return 0, s.seek(int64(a.Word(1)), a.Int(2)) }),
	"clearerr": func(l *Library, _ guest.Thread, a guest.Args) {
		s := l.file(a, 0)
		s.atEnd, s.failed = false, false
	},
	"rewind": onStream(firstFile, func(s *stream, _ guest.Args) (int, guest.Errno) {
		s.failed = false
		return 0, s.seek(0, 0)
	}),
	"fgetpos": func(l *Library, t guest.Thread, a guest.Args) { t.Store(a.Word(1), 8, uint64(l.file(a, 0).tell())) },
	"fsetpos": onStream(firstFile, func(s *stream, a guest.Args) (int, guest.Errno) {
		return 0, s.seek(int64(a.Thread.Load(a.Word(1), 8)), 0)
	}),

	"remove": unlink, "unlink": unlink,
	"rename": func(l *Library, t guest.Thread, a guest.Args) {
		contents := l.disk[str(a, 0)]
		if unlink(l, t, a); contents != nil {
			l.disk[str(a, 1)] = contents
		}
	},
})

func unlink(l *Library, t guest.Thread, a guest.Args) {
	if l.disk[str(a, 0)] == nil {
		l.refuse(t, guest.ENOENT)
	}
	delete(l.disk, str(a, 0))
}

var descriptors = allClaiming(guest.Files, table{
	"open": func(l *Library, t guest.Thread, a guest.Args) {
		if s := l.openPath(t, str(a, 0), a.Int(1)); s != nil {
			t.Return(uint64(l.register(s)))
		}
	},
	"close": onStream(firstDescriptor, closeStream),
	"lseek": onStream(firstDescriptor, func(s *stream, a guest.Args) (int, guest.Errno) {
		code := s.seek(int64(a.Word(1)), a.Int(2))
		return s.position, code
	}),
	"isatty": func(l *Library, t guest.Thread, _ guest.Args) { l.SetErrno(t, guest.ENOTTY) },
})

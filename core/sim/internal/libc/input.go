package libc

import (
	"bytes"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var input = allClaiming(guest.Files, table{
	"scanf": scanFrom(standard(0), listed), "vscanf": scanFrom(standard(0), vaList),
	"fscanf": scanFrom(firstFile, listed), "vfscanf": scanFrom(firstFile, vaList),
	"getchar": getByte(standard(0)), "getc": getByte(firstFile), "fgetc": getByte(firstFile),

	"ungetc": func(l *Library, t guest.Thread, a guest.Args) {
		if t.Return(a.Word(0)); a.Int(0) != -1 {
			l.file(a, 1).unget(byte(a.Word(0)))
		}
	},
	"fgets": func(l *Library, t guest.Thread, a guest.Args) {
		if a.Int(1) <= 0 {
			return
		}
		if line := l.file(a, 2).takeLine('\n', a.Int(1)-1); len(line) > 0 || a.Int(1) == 1 {
			writeString(t, a.Word(0), string(line))
			t.Return(a.Word(0))
		}
	},
	"getline":  func(l *Library, t guest.Thread, a guest.Args) { getDelimited(t, a, '\n', l.file(a, 2)) },
	"getdelim": getdelim, "__getdelim": getdelim,
	"fread": func(l *Library, t guest.Thread, a guest.Args) {
		if size := a.Word(1); size > 0 {
			t.Return(readInto(t, a.Word(0), size*a.Word(2), l.file(a, 3)) / size)
		}
	},
	"read": func(l *Library, t guest.Thread, a guest.Args) {
		if s, _ := firstDescriptor(l, a); s.reads {
			t.Return(readInto(t, a.Word(1), a.Word(2), s))
		} else {
			l.refuse(t, guest.EBADF)
		}
	},
})

func getByte(find streamArg) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		s, _ := find(l, a)
		if next := s.take(1); len(next) == 1 {
			t.Return(uint64(next[0]))
		} else {
			t.Return(failure)
		}
	}
}

// takeLine reads through a delimiter, or at most limit bytes.
func (s *stream) takeLine(delimiter byte, limit int) []byte {
	rest := s.unread()
	if end := bytes.IndexByte(rest[:min(limit, len(rest))], delimiter); end >= 0 {
		limit = end + 1
	}
	return s.take(limit)
}

func getdelim(l *Library, t guest.Thread, a guest.Args) {
	getDelimited(t, a, byte(a.Word(2)), l.file(a, 3))
}

func getDelimited(t guest.Thread, a guest.Args, delimiter byte, s *stream) {
	line, buffer := s.takeLine(delimiter, 2*diskSize), t.Load(a.Word(0), 8)
	if size := uint64(len(line)) + 1; buffer == 0 || t.Load(a.Word(1), 8) < size {
		buffer = guest.Reallocate(t, buffer, size)
		t.Store(a.Word(0), 8, buffer)
		t.Store(a.Word(1), 8, size)
	}
	if t.Return(failure); len(line) > 0 {
		writeString(t, buffer, string(line))
		t.Return(uint64(len(line)))
	}
}

func readInto(t guest.Thread, buffer, size uint64, s *stream) uint64 {
	data := s.take(int(min(size, 2*diskSize)))
	t.Write(buffer, data)
	return uint64(len(data))
}

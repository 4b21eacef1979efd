package libc

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

var output = table{
	"printf": printTo(standard(1), listed), "vprintf": printTo(standard(1), vaList),
	"fprintf": printTo(firstFile, listed), "vfprintf": printTo(firstFile, vaList),
	"dprintf": printTo(firstDescriptor, listed), "vdprintf": printTo(firstDescriptor, vaList),
	"sprintf": sprintf(listed), "vsprintf": sprintf(vaList),
	"snprintf": snprintf(listed), "vsnprintf": snprintf(vaList),
	"asprintf": asprintf(listed), "vasprintf": asprintf(vaList),

	"puts": func(l *Library, t guest.Thread, a guest.Args) {
		line := str(a, 0) + "\n"
		l.put(t, l.descriptors()[1], []byte(line), uint64(len(line)))
	},
	"fputs": func(l *Library, t guest.Thread, a guest.Args) { l.put(t, l.file(a, 1), []byte(str(a, 0)), 1) },
	"fwrite": func(l *Library, t guest.Thread, a guest.Args) {
		l.put(t, l.file(a, 3), slices.Clone(t.Read(a.Word(0), a.Word(1)*a.Word(2))), a.Word(2))
	},
	"write": func(l *Library, t guest.Thread, a guest.Args) {
		s, _ := firstDescriptor(l, a)
		l.put(t, s, slices.Clone(t.Read(a.Word(1), a.Word(2))), a.Word(2))
	},
	"putchar": func(l *Library, t guest.Thread, a guest.Args) { l.putByte(t, l.descriptors()[1], byte(a.Word(0))) },
	"putc":    fputc, "fputc": fputc,

	// Nothing is buffered.
	"fflush": returning(0), "setbuf": returning(0), "setlinebuf": returning(0), "setvbuf": returning(0),
}

// A varArgsAt finds the arguments that follow a format.
type varArgsAt func(a guest.Args, i int) guest.VarArgs

var listed, vaList varArgsAt = guest.Args.From, guest.Args.List

func printTo(find streamArg, args varArgsAt) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		s, i := find(l, a)
		text := l.format(t, str(a, i), args(a, i+1))
		l.put(t, s, text, uint64(len(text)))
	}
}

func sprintf(args varArgsAt) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		putString(t, a.Word(0), unlimited, l.format(t, str(a, 1), args(a, 2)))
	}
}

func snprintf(args varArgsAt) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		putString(t, a.Word(0), a.Word(1), l.format(t, str(a, 2), args(a, 3)))
	}
}

func asprintf(args varArgsAt) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		text := l.format(t, str(a, 1), args(a, 2))
		t.Store(a.Word(0), 8, duplicate(t, string(text)))
		t.Return(uint64(len(text)))
	}
}

func fputc(l *Library, t guest.Thread, a guest.Args) { l.putByte(t, l.file(a, 1), byte(a.Word(0))) }

func (l *Library) putByte(t guest.Thread, s *stream, c byte) { l.put(t, s, []byte{c}, uint64(c)) }

// putString stores as much of text as fits in size bytes, with a zero after it.
func putString(t guest.Thread, buffer, size uint64, text []byte) {
	if t.Return(uint64(len(text))); size > 0 {
		writeString(t, buffer, string(text[:min(uint64(len(text)), size-1)]))
	}
}

package libc

import (
	"encoding/binary"
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// unlimited is the limit for reading a string that must end in a zero.
const unlimited = math.MaxUint64

var standardStreams = map[string]guest.Stream{"stdout": guest.Stdout, "stderr": guest.Stderr}

// Variable implements guest.Library.
func (l *Library) Variable(t guest.Thread, name string) []byte {
	stream, ok := standardStreams[name]
	if !ok {
		return nil
	}
	file := t.Allocate(memory.Runtime, 0, true)
	l.streams[file] = stream
	return binary.LittleEndian.AppendUint64(nil, file)
}

var stdio = table{
	"printf": func(_ *Library, t guest.Thread, a guest.Args) {
		put(t, guest.Stdout, format(t, a.Word(0), a.From(1)))
	},
	"fprintf": func(l *Library, t guest.Thread, a guest.Args) {
		put(t, l.stream(t, a.Word(0)), format(t, a.Word(1), a.From(2)))
	},
	"sprintf": func(_ *Library, t guest.Thread, a guest.Args) {
		putString(t, a.Word(0), unlimited, format(t, a.Word(1), a.From(2)))
	},
	"snprintf": func(_ *Library, t guest.Thread, a guest.Args) {
		putString(t, a.Word(0), a.Word(1), format(t, a.Word(2), a.From(3)))
	},
	"puts": func(_ *Library, t guest.Thread, a guest.Args) {
		put(t, guest.Stdout, []byte(t.Text(a.Word(0), unlimited)+"\n"))
	},
	"fputs": func(l *Library, t guest.Thread, a guest.Args) {
		put(t, l.stream(t, a.Word(1)), []byte(t.Text(a.Word(0), unlimited)))
	},
	"fwrite": func(l *Library, t guest.Thread, a guest.Args) {
		put(t, l.stream(t, a.Word(3)), append([]byte(nil), t.Read(a.Word(0), a.Word(1)*a.Word(2))...))
		t.Return(a.Word(2))
	},
	"putchar": func(_ *Library, t guest.Thread, a guest.Args) { putByte(t, guest.Stdout, byte(a.Word(0))) },
	"putc":    fputc,
	"fputc":   fputc,
	// Output is not buffered, so it is always flushed.
	"fflush": func(*Library, guest.Thread, guest.Args) {},
}

func fputc(l *Library, t guest.Thread, a guest.Args) {
	putByte(t, l.stream(t, a.Word(1)), byte(a.Word(0)))
}

func (l *Library) stream(t guest.Thread, file uint64) guest.Stream {
	stream, ok := l.streams[file]
	if !ok {
		t.Fail(finding.APIMisuse, "the FILE is not open for writing")
	}
	return stream
}

// put prints text, and returns its length to the program.
func put(t guest.Thread, stream guest.Stream, text []byte) {
	t.Return(uint64(len(text)))
	t.Await(guest.Event{Kind: guest.Output, Key: guest.Key{Part: uint64(stream)}}, func() { t.Print(stream, text) })
}

func putByte(t guest.Thread, stream guest.Stream, c byte) {
	put(t, stream, []byte{c})
	t.Return(uint64(c))
}

// putString stores as much of text as fits in size bytes, with a zero after it.
func putString(t guest.Thread, buffer, size uint64, text []byte) {
	if t.Return(uint64(len(text))); size > 0 {
		t.Write(buffer, append(text[:min(uint64(len(text)), size-1)], 0))
	}
}

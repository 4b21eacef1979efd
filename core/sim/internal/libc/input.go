package libc

import (
	"bytes"
	"math"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// input has the functions of stdio that read. __uflow is what glibc's inline getc calls.
var input = table{
	"scanf": scanFrom(standardStream(stdin), listed), "vscanf": scanFrom(standardStream(stdin), vaList),
	"fscanf": scanFrom(fileAt(0), listed), "vfscanf": scanFrom(fileAt(0), vaList),
	"sscanf": scanString(listed), "vsscanf": scanString(vaList),

	"getchar": onStream(standardStream(stdin), getByte),
	"getc":    onStream(fileAt(0), getByte),
	"fgetc":   onStream(fileAt(0), getByte),
	"__uflow": onStream(fileAt(0), getByte),
	"ungetc": onStream(fileAt(1), func(s *stream, t guest.Thread, a guest.Args) int64 {
		if a.Int(0) == endOfFile {
			return endOfFile
		}
		checkFieldLength(t, s.pushed)
		s.unget(a.Int(0))
		return int64(byte(a.Int(0)))
	}),

	"fgets": onStream(fileAt(2), fgets),
	"gets": onStream(standardStream(stdin), func(s *stream, t guest.Thread, a guest.Args) int64 {
		line := s.readLine(t, '\n', math.MaxInt)
		if len(line) == 0 {
			return 0
		}
		writeString(t, a.Word(0), string(bytes.TrimSuffix(line, []byte("\n"))))
		return int64(a.Word(0))
	}),
	"getline": onStream(fileAt(2), func(s *stream, t guest.Thread, a guest.Args) int64 {
		return getDelimited(s, t, a, '\n')
	}),
	"getdelim": onStream(fileAt(3), getdelim), "__getdelim": onStream(fileAt(3), getdelim),

	"fread": onStream(fileAt(3), func(s *stream, t guest.Thread, a guest.Args) int64 {
		size := a.Word(1)
		if size == 0 {
			return 0
		}
		return int64(s.readInto(t, a.Word(0), size*a.Word(2)) / size)
	}),
}

func getByte(s *stream, t guest.Thread, _ guest.Args) int64 { return int64(s.get(t)) }

// fgets leaves the buffer alone if the input has ended.
func fgets(s *stream, t guest.Thread, a guest.Args) int64 {
	room := a.Int(1) - 1
	if room < 0 {
		return 0
	}
	line := s.readLine(t, '\n', room)
	if len(line) == 0 && room > 0 {
		return 0
	}
	writeString(t, a.Word(0), string(line))
	return int64(a.Word(0))
}

func getdelim(s *stream, t guest.Thread, a guest.Args) int64 {
	return getDelimited(s, t, a, byte(a.Word(2)))
}

// getDelimited is getdelim(&buffer, &size, ...). The buffer starts and grows as glibc's does.
func getDelimited(s *stream, t guest.Thread, a guest.Args, delimiter byte) int64 {
	const firstSize = 120
	bufferAt, sizeAt := a.Word(0), a.Word(1)
	if bufferAt == 0 || sizeAt == 0 {
		return s.outcome(t, guest.EINVAL)
	}
	if s.failed {
		return endOfFile
	}
	resize := func(old, size uint64) {
		t.Store(bufferAt, 8, guest.Reallocate(t, old, size))
		t.Store(sizeAt, 8, size)
	}
	if t.Load(bufferAt, 8) == 0 || t.Load(sizeAt, 8) == 0 {
		resize(0, firstSize)
	}
	line := s.readLine(t, delimiter, math.MaxInt)
	if len(line) == 0 {
		return endOfFile
	}
	needed := uint64(len(line)) + 1
	size := t.Load(sizeAt, 8)
	if size < needed {
		resize(t.Load(bufferAt, 8), max(needed, 2*size))
	}
	writeString(t, t.Load(bufferAt, 8), string(line))
	return int64(len(line))
}

package libc

import (
	"io"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// files has the functions that open, close, position and set up streams.
var files = table{
	"fopen":   claiming(guest.Files, fopen),
	"fdopen":  claiming(guest.Files, fdopen),
	"freopen": onStream(fileAt(2), freopen),
	"fclose":  onStream(fileAt(0), fclose),
	"fflush":  fflush,

	"feof":   onStream(fileAt(0), func(s *stream, _ guest.Thread, _ guest.Args) int64 { return truth(s.atEnd) }),
	"ferror": onStream(fileAt(0), func(s *stream, _ guest.Thread, _ guest.Args) int64 { return truth(s.failed) }),
	"clearerr": onStream(fileAt(0), func(s *stream, _ guest.Thread, _ guest.Args) int64 {
		s.atEnd = false
		s.failed = false
		return 0
	}),
	"fileno": onStream(fileAt(0), func(s *stream, t guest.Thread, _ guest.Args) int64 {
		if d, isFile := s.medium.(descriptor); isFile {
			return int64(d.number)
		}
		return s.outcome(t, guest.EBADF)
	}),

	"ftell": onStream(fileAt(0), ftell), "ftello": onStream(fileAt(0), ftell),
	"fseek": onStream(fileAt(0), fseek), "fseeko": onStream(fileAt(0), fseek),
	"rewind": onStream(fileAt(0), func(s *stream, t guest.Thread, _ guest.Args) int64 {
		s.outcome(t, s.seek(t, 0, io.SeekStart))
		s.atEnd = false
		s.failed = false
		return 0
	}),
	"fgetpos": onStream(fileAt(0), func(s *stream, t guest.Thread, a guest.Args) int64 {
		position, err := s.tell(t)
		if err == 0 {
			t.Write(a.Word(1), littleEndian(uint64(position), 0))
		}
		return s.outcome(t, err)
	}),
	"fsetpos": onStream(fileAt(0), func(s *stream, t guest.Thread, a guest.Args) int64 {
		return s.outcome(t, s.seek(t, int64(t.Load(a.Word(1), 8)), io.SeekStart))
	}),

	"setvbuf": onStream(fileAt(0), func(s *stream, t guest.Thread, a guest.Args) int64 {
		return s.setBuffering(t, a.Int(2), a.Word(1), a.Word(3))
	}),
	"setbuf": onStream(fileAt(0), func(s *stream, t guest.Thread, a guest.Args) int64 {
		const bufsiz = 8192
		return s.setBuffer(t, a.Word(1), bufsiz)
	}),
	"setbuffer": onStream(fileAt(0), func(s *stream, t guest.Thread, a guest.Args) int64 {
		return s.setBuffer(t, a.Word(1), a.Word(2))
	}),
	"setlinebuf": onStream(fileAt(0), func(s *stream, t guest.Thread, _ guest.Args) int64 {
		return s.setBuffering(t, lineBuffered, 0, 0)
	}),
}

// onStream is a function that does its work on a stream as one event.
func onStream(find streamArg, work func(s *stream, t guest.Thread, a guest.Args) int64) function {
	return func(l *Library, t guest.Thread, a guest.Args) {
		s, _ := find(l, a)
		s.use(t, onFiles, func() { t.Return(uint64(work(s, t, a))) })
	}
}

func truth(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// outcome returns 0, or else sets errno and returns -1.
func (s *stream) outcome(t guest.Thread, err guest.Errno) int64 {
	if err == 0 {
		return 0
	}
	s.library.fileError(t, err)
	return -1
}

// modeFlags has the flags of open for the first letter of fopen's mode.
var modeFlags = map[string]int{
	"r": disk.ReadOnly,
	"w": disk.WriteOnly | disk.Create | disk.Truncate,
	"a": disk.WriteOnly | disk.Create | disk.Append,
}

// flagsOf returns the flags of open for a mode such as "rb+". Letters that glibc does not know are passed over.
func flagsOf(mode string) (flags int, valid bool) {
	mode, _, _ = strings.Cut(mode, ",")
	flags, valid = modeFlags[mode[:min(len(mode), 1)]]
	if strings.Contains(mode, "+") {
		flags = flags&^disk.AccessMode | disk.ReadWrite
	}
	if strings.Contains(mode, "x") {
		flags |= disk.Exclusive
	}
	return flags, valid
}

// anyoneMayUse is the permissions that a new file asks for.
const anyoneMayUse = 0o666

func fopen(l *Library, t guest.Thread, a guest.Args) {
	flags, valid := flagsOf(str(a, 1))
	switch {
	case !valid:
		l.SetErrno(t, guest.EINVAL)
		return
	case a.Word(0) == 0:
		l.SetErrno(t, guest.EFAULT)
		return
	}
	number, err := l.openPath(t, str(a, 0), flags, anyoneMayUse)
	if err != 0 {
		l.fileError(t, err)
		return
	}
	t.Return(l.openStream(t, l.positioned(t, number, flags), flags))
}

// positioned returns the medium of a descriptor, which starts at its end if it only appends.
func (l *Library) positioned(t guest.Thread, number, flags int) medium {
	d := l.descriptor(number)
	if flags&disk.Append != 0 && flags&disk.AccessMode == disk.WriteOnly {
		d.seek(t, 0, io.SeekEnd)
	}
	return d
}

// fdopen fails if the mode asks for more than the descriptor was opened for.
func fdopen(l *Library, t guest.Thread, a guest.Args) {
	number := a.Int(0)
	h := l.disk.Handle(number)
	flags, valid := flagsOf(str(a, 1))
	if h == nil {
		l.SetErrno(t, guest.EBADF)
		return
	}
	access := h.Flags & disk.AccessMode
	isAllowed := access == disk.ReadWrite || access == flags&disk.AccessMode
	if !valid || !isAllowed {
		l.SetErrno(t, guest.EINVAL)
		return
	}
	h.Flags |= flags & disk.Append
	t.Return(l.openStream(t, l.positioned(t, number, flags), flags))
}

// freopen keeps the stream's descriptor, so that what is written to 1 follows stdout. If it fails, the
// FILE is left without one.
func freopen(s *stream, t guest.Thread, a guest.Args) int64 {
	l := s.library
	old, isFile := s.medium.(descriptor)
	if !isFile {
		s.outcome(t, guest.EBADF)
		return 0
	}
	s.flush(t)
	flags, valid := flagsOf(str(a, 1))
	var number int
	var err guest.Errno
	switch {
	case !valid:
		err = guest.EINVAL
	case a.Word(0) == 0:
		number, err = l.disk.Reopen(old.number, flags)
	default:
		number, err = l.openPath(t, str(a, 0), flags, anyoneMayUse)
	}
	if err != 0 {
		old.close(t)
		s.medium = l.descriptor(noDescriptor)
		s.outcome(t, err)
		return 0
	}
	if old.number != noDescriptor && old.number != number {
		l.disk.Redirect(number, old.number)
		l.disk.Close(number)
		number = old.number
	}
	s.medium = l.positioned(t, number, flags)
	s.flags = flags
	s.capacity = disk.BlockSize
	s.atEnd = false
	s.failed = false
	return int64(s.address)
}

// fclose closes the stream even if it cannot be flushed.
func fclose(s *stream, t guest.Thread, _ guest.Args) int64 {
	flushed := s.flush(t)
	result := s.outcome(t, s.medium.close(t))
	s.library.discard(t, s)
	if !flushed {
		return endOfFile
	}
	return result
}

// fflush of a null pointer flushes every stream that holds something back, the newest first as in glibc.
func fflush(l *Library, t guest.Thread, a guest.Args) {
	flush := func(s *stream) {
		if !s.flush(t) {
			t.Return(failure)
		}
	}
	if a.Word(0) == 0 {
		t.Await(onFiles, func() {
			for _, s := range slices.Backward(l.opened) {
				if len(s.unwritten) > 0 {
					flush(s)
				}
			}
		})
		return
	}
	// An output holds nothing back, so to flush it is no event, and adds no execution to explore.
	if s := l.file(a, 0); s.writeEvent().Kind != guest.Output {
		s.use(t, onFiles, func() { flush(s) })
	}
}

func ftell(s *stream, t guest.Thread, _ guest.Args) int64 {
	position, err := s.tell(t)
	if err != 0 {
		return s.outcome(t, err)
	}
	return position
}

func fseek(s *stream, t guest.Thread, a guest.Args) int64 {
	return s.outcome(t, s.seek(t, int64(a.Word(1)), a.Int(2)))
}

// The modes of setvbuf.
const (
	fullyBuffered = iota
	lineBuffered
	unbuffered
)

// largestBuffer bounds what a stream holds back, whatever buffer the program offers.
const largestBuffer = 64 << 10

// setBuffering is setvbuf. Only the size of the program's buffer is used.
func (s *stream) setBuffering(t guest.Thread, mode int, buffer, size uint64) int64 {
	if mode < fullyBuffered || mode > unbuffered || !s.drain(t) {
		return endOfFile
	}
	s.byLine = mode == lineBuffered
	switch {
	case mode == unbuffered:
		s.capacity = 0
	case buffer != 0:
		s.capacity = int(min(size, largestBuffer))
	default:
		s.capacity = disk.BlockSize
	}
	return 0
}

// setBuffer is setbuf, for which a null buffer means none.
func (s *stream) setBuffer(t guest.Thread, buffer, size uint64) int64 {
	if buffer == 0 {
		return s.setBuffering(t, unbuffered, 0, 0)
	}
	return s.setBuffering(t, fullyBuffered, buffer, size)
}

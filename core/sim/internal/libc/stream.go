package libc

import (
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// diskSize bounds all that a program's files hold.
const diskSize = 64 << 20

// A fileSystem starts empty, and is lost when the program ends.
type fileSystem struct {
	disk map[string]*[]byte
	used int
	// open is indexed by descriptor, and handles by the address of a FILE.
	open    []*stream
	handles map[uint64]*stream
}

// A stream is an open file. Nothing is buffered.
type stream struct {
	// contents is nil for the two outputs.
	contents *[]byte
	output   guest.Stream
	position int
	// pushed has the bytes that ungetc gave back, in the order of reading.
	pushed []byte

	reads, writes, appends bool
	atEnd, failed, closed  bool
}

func (l *Library) descriptors() []*stream {
	if l.open == nil {
		l.disk, l.handles = map[string]*[]byte{}, map[uint64]*stream{}
		l.open = []*stream{
			{contents: new([]byte(l.Stdin)), reads: true},
			{output: guest.Stdout, writes: true},
			{output: guest.Stderr, writes: true},
		}
	}
	return l.open
}

// register gives a stream the lowest free descriptor.
func (l *Library) register(s *stream) int {
	if free := slices.IndexFunc(l.descriptors(), func(old *stream) bool { return old.closed }); free >= 0 {
		l.open[free] = s
		return free
	}
	l.open = append(l.open, s)
	return len(l.open) - 1
}

// handle returns a new FILE for a stream, or null for nil.
func (l *Library) handle(t guest.Thread, s *stream) uint64 {
	if s == nil {
		return 0
	}
	file := t.Allocate(memory.Runtime, 0, true)
	l.handles[file] = s
	return file
}

// A streamArg finds the stream that a call is about, and says where its other arguments start.
type streamArg func(l *Library, a guest.Args) (s *stream, rest int)

func standard(descriptor int) streamArg {
	return func(l *Library, _ guest.Args) (*stream, int) { return l.descriptors()[descriptor], 0 }
}

func firstFile(l *Library, a guest.Args) (*stream, int) { return l.file(a, 0), 1 }

func firstDescriptor(l *Library, a guest.Args) (*stream, int) {
	if open := l.descriptors(); a.Int(0) >= 0 && a.Int(0) < len(open) && !open[a.Int(0)].closed {
		return open[a.Int(0)], 1
	}
	return &stream{contents: new([]byte), closed: true}, 1
}

// file returns the stream of an argument that is a FILE.
func (l *Library) file(a guest.Args, i int) *stream {
	s := l.handles[a.Word(i)]
	switch {
	case a.Word(i) == 0:
		a.Thread.Fail(finding.APIMisuse, "the FILE is a null pointer; a simulated program finds only the files that it has written itself")
	case s == nil:
		a.Thread.Fail(finding.APIMisuse, "the pointer is not a FILE")
	case s.closed:
		a.Thread.Fail(finding.APIMisuse, "the FILE has been closed")
	}
	return s
}

// put writes text, and gives the program a result if that works.
func (l *Library) put(t guest.Thread, s *stream, text []byte, result uint64) {
	if t.Return(result); s.contents == nil && !s.closed {
		t.Await(guest.Event{Kind: guest.Output, Key: guest.Key{Part: uint64(s.output)}}, func() { t.Print(s.output, text) })
		return
	}
	t.Await(guest.Event{Kind: guest.Claim, Key: guest.Files}, func() {
		if code := l.write(s, text); code != 0 {
			s.failed = true
			l.refuse(t, code)
		}
	})
}

func (l *Library) write(s *stream, text []byte) guest.Errno {
	if !s.writes || s.closed {
		return guest.EBADF
	}
	if s.appends {
		s.position = len(*s.contents)
	}
	if growth := s.position + len(text) - len(*s.contents); growth > diskSize-l.used {
		return guest.ENOSPC
	} else if growth > 0 {
		*s.contents, l.used = append(*s.contents, make([]byte, growth)...), l.used+growth
	}
	s.position += copy((*s.contents)[s.position:], text)
	return 0
}

// unread returns all that is left to read.
func (s *stream) unread() []byte {
	if !s.reads {
		s.failed = true
		return nil
	}
	rest := (*s.contents)[min(s.position, len(*s.contents)):]
	if len(s.pushed) > 0 {
		return slices.Concat(s.pushed, rest)
	}
	return rest
}

// take reads up to count bytes.
func (s *stream) take(count int) []byte {
	rest := s.unread()
	if count > len(rest) {
		count, s.atEnd = len(rest), s.reads
	}
	again := min(count, len(s.pushed))
	s.pushed, s.position = s.pushed[again:], s.position+count-again
	return rest[:count:count]
}

func (s *stream) unget(c byte) {
	if s.atEnd = false; len(s.pushed) == 0 && s.reads && s.position > 0 && s.position <= len(*s.contents) && (*s.contents)[s.position-1] == c {
		s.position--
	} else {
		s.pushed = append([]byte{c}, s.pushed...)
	}
}

func (s *stream) tell() int { return s.position - len(s.pushed) }

func (s *stream) seek(offset int64, whence int) guest.Errno {
	if s.contents == nil {
		return guest.ESPIPE
	}
	origins := []int{0, s.tell(), len(*s.contents)}
	if whence < 0 || whence >= len(origins) || offset > diskSize || offset < -int64(origins[whence]) {
		return guest.EINVAL
	}
	s.position, s.pushed, s.atEnd = origins[whence]+int(offset), nil, false
	return 0
}

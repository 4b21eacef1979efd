package libc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A fileSystem is the library's state for stdio and for descriptors.
type fileSystem struct {
	disk *disk.Disk
	// standard has stdin, stdout and stderr, and opened all streams that are open, the oldest first.
	standard [3]*stream
	opened   []*stream
	// streams is indexed by the address of a FILE, and folders by that of a DIR.
	streams map[uint64]*stream
	folders map[uint64]*listing
	// mappings has the size of what each mmap gave.
	mappings map[uint64]uint64
	// temporaries counts the names that have been made up.
	temporaries int
	// abandoned says that the program has ended in a way that flushes nothing.
	abandoned bool
	// NeedsStdin says that the execution has ended at a use of the input that was pending.
	NeedsStdin bool
}

var fileTables = []table{
	output, input, files, streamLocks, memoryStreams, descriptors, paths, temporaries, folders, mappings,
}

// fileFunction returns one of the functions of files, or nil. Those for large files, such as fopen64, are the same.
func (l *Library) fileFunction(name string) guest.Func {
	return guest.Bind(l, strings.TrimSuffix(name, "64"), fileTables...)
}

// startFiles opens the standard streams. Each gets a FILE only if the program names it.
func (l *Library) startFiles() {
	l.disk = disk.New(l.Input)
	l.streams = map[uint64]*stream{}
	l.folders = map[uint64]*listing{}
	l.mappings = map[uint64]uint64{}
	for number, flags := range []int{disk.ReadOnly, disk.WriteOnly, disk.WriteOnly} {
		l.standard[number] = l.newStream(l.descriptor(number), flags)
		l.standard[number].capacity = 0
		// No object has the address 1. A stream that the program names gets the key of its FILE instead.
		l.standard[number].lock.key = guest.Key{Owner: 1, Part: uint64(number)}
	}
}

// Written returns the files that the program has made or changed, as if exit had flushed its streams.
func (l *Library) Written() []disk.File {
	var rest []disk.Unflushed
	for _, s := range slices.Backward(l.opened) {
		if d, isFile := s.medium.(descriptor); isFile && len(s.unwritten) > 0 && !l.abandoned {
			rest = append(rest, disk.Unflushed{Descriptor: d.number, Data: s.unwritten})
		}
	}
	return l.disk.Written(rest)
}

func (l *Library) newStream(m medium, flags int) *stream {
	s := &stream{library: l, medium: m, flags: flags, capacity: disk.BlockSize}
	l.opened = append(l.opened, s)
	return s
}

// streamCost is for a stream with its buffer.
var streamCost = guest.Cost{Bytes: 256 + disk.BlockSize, Clocks: 1}

// newFILE returns the address by which the program knows a stream.
func (l *Library) newFILE(t guest.Thread, s *stream) uint64 {
	// glibc's inline functions find the buffers of these zeros empty, and call __uflow and __overflow.
	const sizeOfFILE = 216
	t.Hold(streamCost)
	s.address = t.Allocate(memory.Runtime, sizeOfFILE, true)
	s.lock.key = guest.Key{Owner: s.address, Part: 1}
	l.streams[s.address] = s
	return s.address
}

// openStream returns the FILE of a new stream.
func (l *Library) openStream(t guest.Thread, m medium, flags int) uint64 {
	return l.newFILE(t, l.newStream(m, flags))
}

// discard ends the life of a FILE. A standard stream lives on without a descriptor, so printf then fails.
func (l *Library) discard(t guest.Thread, s *stream) {
	delete(l.streams, s.address)
	t.Free(memory.Runtime, s.address)
	t.LetGo(streamCost)
	s.address = 0
	s.closed = true
	s.medium = l.descriptor(noDescriptor)
	t.Charge(int64(len(l.opened)))
	l.opened = slices.DeleteFunc(l.opened, func(other *stream) bool { return other == s })
}

// file returns the stream of an argument that is a FILE.
func (l *Library) file(a guest.Args, i int) *stream {
	s := l.streams[a.Word(i)]
	switch {
	case a.Word(i) == 0:
		a.Thread.Fail(finding.APIMisuse, "the FILE is a null pointer, as fopen returns when it fails")
	case s == nil:
		a.Thread.Fail(finding.APIMisuse, "the FILE has been closed, or the pointer is not one")
	}
	return s
}

// A streamArg finds the stream that a call is about, and says where its other arguments start.
type streamArg func(l *Library, a guest.Args) (s *stream, rest int)

func standardStream(number int) streamArg {
	return func(l *Library, _ guest.Args) (*stream, int) { return l.standard[number], 0 }
}

// fileAt is for a FILE that is the first argument or the last.
func fileAt(i int) streamArg {
	return func(l *Library, a guest.Args) (*stream, int) {
		if i == 0 {
			return l.file(a, 0), 1
		}
		return l.file(a, i), 0
	}
}

// fileError sets errno, unless the error is one that ends the execution.
func (l *Library) fileError(t guest.Thread, err guest.Errno) {
	switch err {
	case disk.Exhausted:
		t.Unsupported(fmt.Sprintf("writing more than %d MiB of files", disk.Capacity>>20))
	case disk.Pending:
		l.NeedsStdin = true
		t.Unsupported("reading standard input before the host has")
	}
	l.SetErrno(t, err)
}

// answer gives the program a result, or else -1 and errno.
func (l *Library) answer(t guest.Thread, result int64, err guest.Errno) {
	if err != 0 {
		l.fileError(t, err)
		result = -1
	}
	t.Return(uint64(result))
}

// openPath is open, with a note if the program looks for what the user may have meant it to find.
func (l *Library) openPath(t guest.Thread, name string, flags int, permissions uint32) (int, guest.Errno) {
	const howToGive = "name it in the arguments or with --file, or drop it on the page"
	number, err := l.disk.Open(name, flags, permissions)
	switch {
	case err != guest.ENOENT || name == "":
	case flags&disk.Create != 0:
		t.Note(fmt.Sprintf("the program has no folder to create %q in; mkdir or --file gives it one", name))
	default:
		t.Note(fmt.Sprintf("the program was not given a file %q; %s", name, howToGive))
	}
	return number, err
}

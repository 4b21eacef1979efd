package libc

import (
	"fmt"
	"math"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A descriptor is the medium of a file. It follows its number through close and dup2.
type descriptor struct {
	library *Library
	number  int
}

// noDescriptor is the number of one that is never open.
const noDescriptor = -1

func (l *Library) descriptor(number int) descriptor { return descriptor{library: l, number: number} }

// handle returns nil if the descriptor is not open.
func (d descriptor) handle() *disk.Handle { return d.library.disk.Handle(d.number) }

// output returns which of the program's outputs the descriptor writes to, if it does.
func (d descriptor) output() (stream guest.Stream, isOutput bool) {
	if h := d.handle(); h != nil {
		return h.Output()
	}
	return 0, false
}

func (d descriptor) read(_ guest.Thread, count int64) ([]byte, guest.Errno) {
	if h := d.handle(); h != nil {
		return h.Read(count)
	}
	return nil, guest.EBADF
}

func (d descriptor) write(t guest.Thread, data []byte) (int, guest.Errno) {
	h := d.handle()
	if h == nil {
		return 0, guest.EBADF
	}
	if stream, isOutput := h.Output(); isOutput {
		t.Print(stream, data)
		return len(data), 0
	}
	if err := h.Write(data); err != 0 {
		return 0, err
	}
	return len(data), 0
}

func (d descriptor) seek(_ guest.Thread, offset int64, whence int) (int64, guest.Errno) {
	if h := d.handle(); h != nil {
		return h.MoveTo(offset, whence)
	}
	return 0, guest.EBADF
}

// mayBuffer is false past the end of a file, so that the hole is counted against the disk's capacity at once.
func (d descriptor) mayBuffer() bool {
	_, isOutput := d.output()
	return d.handle() != nil && !isOutput && !d.handle().IsPastEnd()
}

func (descriptor) flushed(guest.Thread) {}

func (d descriptor) close(guest.Thread) guest.Errno { return d.library.disk.Close(d.number) }

// descriptors has the system calls of fcntl.h and unistd.h that make or use one.
var descriptors = table{
	"open": systemCall(func(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		// Without the third argument a real file gets whatever permissions a register held.
		permissions := uint32(anyoneMayUse)
		if len(a.Words) > 2 {
			permissions = uint32(a.Word(2))
		}
		number, err := l.openPath(t, str(a, 0), a.Int(1), permissions)
		return int64(number), err
	}),
	"creat": systemCall(func(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		number, err := l.openPath(t, str(a, 0), modeFlags["w"], uint32(a.Word(1)))
		return int64(number), err
	}),
	"close": onDisk(func(d *disk.Disk, a guest.Args) guest.Errno { return d.Close(a.Int(0)) }),
	"dup": systemCall(func(l *Library, _ guest.Thread, a guest.Args) (int64, guest.Errno) {
		number, err := l.disk.Duplicate(a.Int(0), 0)
		return int64(number), err
	}),
	"dup2": systemCall(func(l *Library, _ guest.Thread, a guest.Args) (int64, guest.Errno) {
		return int64(a.Int(1)), l.disk.Redirect(a.Int(0), a.Int(1))
	}),
	"fcntl": systemCall(fcntl),

	"read": onHandle(func(h *disk.Handle, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		data, err := h.Read(byteCount(a.Word(2)))
		t.Write(a.Word(1), data)
		return int64(len(data)), err
	}),
	"pread": onHandle(func(h *disk.Handle, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		data, err := h.ReadAt(int64(a.Word(3)), byteCount(a.Word(2)))
		t.Write(a.Word(1), data)
		return int64(len(data)), err
	}),
	"write": func(l *Library, t guest.Thread, a guest.Args) {
		d := l.descriptor(a.Int(0))
		data := slices.Clone(t.Read(a.Word(1), a.Word(2)))
		t.Await(writeEvent(d), func() {
			written, err := d.write(t, data)
			l.answer(t, int64(written), err)
		})
	},
	"pwrite": onHandle(func(h *disk.Handle, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		if _, isOutput := h.Output(); isOutput {
			return 0, guest.ESPIPE
		}
		return int64(a.Word(2)), h.WriteAt(int64(a.Word(3)), t.Read(a.Word(1), a.Word(2)))
	}),
	"lseek": onHandle(func(h *disk.Handle, _ guest.Thread, a guest.Args) (int64, guest.Errno) {
		return h.MoveTo(int64(a.Word(1)), a.Int(2))
	}),
	"ftruncate": onHandle(func(h *disk.Handle, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		return 0, truncateTo(t, h, int64(a.Word(1)))
	}),
	"fstat": onHandle(func(h *disk.Handle, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		status, err := h.Stat()
		if err == 0 {
			storeStatus(t, a.Word(1), status)
		}
		return 0, err
	}),
	"fchmod": onHandle(func(h *disk.Handle, _ guest.Thread, a guest.Args) (int64, guest.Errno) {
		h.Chmod(uint32(a.Word(1)))
		return 0, 0
	}),
	"fsync": onHandle(nothingToDo), "fdatasync": onHandle(nothingToDo), "posix_fadvise": returning(0),
	// Nothing is a terminal.
	"isatty": claiming(guest.Files, func(l *Library, t guest.Thread, a guest.Args) {
		if l.disk.Handle(a.Int(0)) == nil {
			l.SetErrno(t, guest.EBADF)
		} else {
			l.SetErrno(t, guest.ENOTTY)
		}
	}),
}

// systemCall is a function of the files that returns a result, or else -1 with errno set.
func systemCall(f func(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno)) function {
	return claiming(guest.Files, func(l *Library, t guest.Thread, a guest.Args) {
		result, err := f(l, t, a)
		l.answer(t, result, err)
	})
}

// onDisk is a system call whose result is 0.
func onDisk(f func(d *disk.Disk, a guest.Args) guest.Errno) function {
	return systemCall(func(l *Library, _ guest.Thread, a guest.Args) (int64, guest.Errno) { return 0, f(l.disk, a) })
}

// onHandle is a system call whose first argument is an open descriptor.
func onHandle(f func(h *disk.Handle, t guest.Thread, a guest.Args) (int64, guest.Errno)) function {
	return systemCall(func(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		if h := l.disk.Handle(a.Int(0)); h != nil {
			return f(h, t, a)
		}
		return 0, guest.EBADF
	})
}

func nothingToDo(*disk.Handle, guest.Thread, guest.Args) (int64, guest.Errno) { return 0, 0 }

func byteCount(size uint64) int64 { return int64(min(size, math.MaxInt64)) }

// truncateTo counts steps for the zeros that a file may gain.
func truncateTo(t guest.Thread, h *disk.Handle, size int64) guest.Errno {
	before, _ := h.Stat()
	err := h.Truncate(size)
	if err == 0 {
		t.Charge(max(size-before.Size, 0) / 64)
	}
	return err
}

func fcntl(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno) {
	const (
		duplicate, getFlags, setFlags = 0, 3, 4
		// The flag of a descriptor says what exec does with it, and there is no exec.
		setDescriptorFlag = 2
		nonBlocking       = 0o4000
		largeFile         = 0o100000
		changeable        = disk.Append | nonBlocking
	)
	h := l.disk.Handle(a.Int(0))
	if h == nil {
		return 0, guest.EBADF
	}
	switch a.Int(1) {
	case duplicate:
		number, err := l.disk.Duplicate(a.Int(0), a.Int(2))
		return int64(number), err
	case getFlags:
		return int64(h.Flags | largeFile), 0
	case setFlags:
		h.Flags = h.Flags&^changeable | a.Int(2)&changeable
	case setDescriptorFlag:
	default:
		t.Unsupported(fmt.Sprintf("the command %d of fcntl", a.Int(1)))
	}
	return 0, 0
}

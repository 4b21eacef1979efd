package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

var memoryStreams = allClaiming(guest.Files, table{
	"fmemopen": func(l *Library, t guest.Thread, a guest.Args) {
		flags, valid := flagsOf(str(a, 2))
		if !valid {
			l.SetErrno(t, guest.EINVAL)
			return
		}
		b := newFixedBuffer(t, a.Word(0), int64(a.Word(1)), flags)
		t.Return(l.openStream(t, b, flags))
	},
	"open_memstream": func(l *Library, t guest.Thread, a guest.Args) {
		b := &growingBuffer{addressAt: a.Word(0), lengthAt: a.Word(1)}
		b.grow(t, 1)
		t.Release(&b.clock)
		t.Return(l.openStream(t, b, disk.WriteOnly))
	},
})

// A memoryFile is what the media in the program's memory have in common.
type memoryFile struct {
	address uint64
	// The buffer has room for capacity bytes, of which the first length are the file's content.
	position, length, capacity int64
	// clock orders the stream's own accesses to that memory, as its lock does.
	clock hb.Clock
}

// A fixedBuffer is the medium of fmemopen.
type fixedBuffer struct {
	memoryFile
	appends bool
	// isOwn says that the program gave no buffer.
	isOwn bool
}

// newFixedBuffer follows POSIX: with "a" the content ends at the first zero, with "r" it is the whole buffer, and
// with "w" it is empty.
func newFixedBuffer(t guest.Thread, address uint64, size int64, flags int) *fixedBuffer {
	b := &fixedBuffer{memoryFile: memoryFile{address: address, capacity: size}, appends: flags&disk.Append != 0}
	if address == 0 {
		b.address = t.Allocate(memory.Runtime, uint64(size), true)
		b.isOwn = true
	}
	switch {
	case b.appends:
		b.length = int64(len(t.Text(b.address, uint64(size))))
		b.position = b.length
	case flags&disk.Truncate == 0:
		b.length = size
	case flags&disk.ReadWrite != 0 && size > 0:
		t.Store(b.address, 1, 0)
	}
	return b
}

func (b *fixedBuffer) read(t guest.Thread, count int64) ([]byte, guest.Errno) {
	t.Acquire(&b.clock)
	count = max(min(count, b.length-b.position), 0)
	data := append([]byte(nil), t.Read(b.address+uint64(b.position), uint64(count))...)
	b.position += count
	t.Release(&b.clock)
	return data, 0
}

func (b *fixedBuffer) write(t guest.Thread, data []byte) (int, guest.Errno) {
	t.Acquire(&b.clock)
	defer t.Release(&b.clock)
	if b.appends {
		b.position = b.length
	}
	needsZero := data[len(data)-1] != 0
	count := min(int64(len(data)), b.capacity-b.position)
	t.Write(b.address+uint64(b.position), data[:count])
	b.position += count
	if b.position > b.length {
		b.length = b.position
		// In a full buffer the zero takes the place of the last byte, unless the stream appends.
		if needsZero && (b.length < b.capacity || !b.appends) {
			t.Store(b.address+uint64(min(b.length, b.capacity-1)), 1, 0)
		}
	}
	if count < int64(len(data)) {
		return int(count), guest.ENOSPC
	}
	return len(data), 0
}

func (b *fixedBuffer) seek(_ guest.Thread, offset int64, whence int) (int64, guest.Errno) {
	target, err := disk.Target(offset, whence, b.position, b.length)
	if err != 0 || target > b.capacity {
		return 0, guest.EINVAL
	}
	b.position = target
	return target, 0
}

func (*fixedBuffer) mayBuffer() bool      { return true }
func (*fixedBuffer) flushed(guest.Thread) {}

func (b *fixedBuffer) close(t guest.Thread) guest.Errno {
	if b.isOwn {
		t.Free(memory.Runtime, b.address)
	}
	return 0
}

// A growingBuffer is the medium of open_memstream. All of it after its length is zeros.
type growingBuffer struct {
	memoryFile
	// addressAt and lengthAt are the program's variables, which each flush sets.
	addressAt, lengthAt uint64
}

func (b *growingBuffer) grow(t guest.Thread, needed int64) {
	if needed <= b.capacity {
		return
	}
	capacity := max(needed, 2*b.capacity, disk.BlockSize)
	b.address = guest.Reallocate(t, b.address, uint64(capacity))
	t.Fill(b.address+uint64(b.capacity), uint64(capacity-b.capacity), 0)
	b.capacity = capacity
}

func (*growingBuffer) read(guest.Thread, int64) ([]byte, guest.Errno) { return nil, guest.EBADF }

func (b *growingBuffer) write(t guest.Thread, data []byte) (int, guest.Errno) {
	t.Acquire(&b.clock)
	b.grow(t, b.position+int64(len(data))+1)
	t.Write(b.address+uint64(b.position), data)
	b.position += int64(len(data))
	b.length = max(b.length, b.position)
	t.Release(&b.clock)
	return len(data), 0
}

func (b *growingBuffer) seek(t guest.Thread, offset int64, whence int) (int64, guest.Errno) {
	target, err := disk.Target(offset, whence, b.position, b.length)
	if err != 0 || target > memory.MaxObject {
		return 0, guest.EINVAL
	}
	b.position = target
	// Even an empty write extends the buffer to the new position.
	b.write(t, nil)
	return target, 0
}

func (*growingBuffer) mayBuffer() bool { return true }

func (b *growingBuffer) flushed(t guest.Thread) {
	t.Acquire(&b.clock)
	t.Store(b.addressAt, 8, b.address)
	t.Store(b.lengthAt, 8, uint64(b.position))
	t.Release(&b.clock)
}

func (b *growingBuffer) close(t guest.Thread) guest.Errno {
	t.Store(b.address+uint64(b.position), 1, 0)
	return 0
}

// An unreadText is the medium of sscanf, which only reads.
type unreadText struct {
	medium
	rest []byte
}

func (u *unreadText) read(_ guest.Thread, count int64) ([]byte, guest.Errno) {
	data := u.rest[:min(count, int64(len(u.rest)))]
	u.rest = u.rest[len(data):]
	return data, 0
}

package libc

import (
	"github.com/heddle-ir/heddle/core/sim/internal/disk"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A mapping is an object of its own, with a copy of the file as it was at the call.
var mappings = table{
	"mmap": systemCall(mmap),
	"munmap": systemCall(func(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno) {
		address := a.Word(0)
		if a.Word(1) == 0 || address%disk.BlockSize != 0 {
			return 0, guest.EINVAL
		}
		if l.mappings[address] != wholePages(a.Word(1)) {
			t.Unsupported("munmap of anything but one whole mapping")
		}
		delete(l.mappings, address)
		t.Free(memory.Runtime, address)
		return 0, 0
	}),
	"madvise": returning(0), "posix_madvise": returning(0), "msync": returning(0),
}

func wholePages(size uint64) uint64 { return (size + disk.BlockSize - 1) &^ (disk.BlockSize - 1) }

// mmap is mmap(address, size, protection, flags, descriptor, offset). The address is a hint, and is ignored.
func mmap(l *Library, t guest.Thread, a guest.Args) (int64, guest.Errno) {
	const (
		writable  = 2    // PROT_WRITE
		shared    = 1    // MAP_SHARED
		private   = 2    // MAP_PRIVATE
		fixed     = 0x10 // MAP_FIXED
		anonymous = 0x20 // MAP_ANONYMOUS
	)
	flags, offset := a.Int(3), int64(a.Word(5))
	switch {
	case a.Word(1) == 0 || flags&(shared|private) == 0 || offset%disk.BlockSize != 0:
		return 0, guest.EINVAL
	case a.Word(1) >= addressSpace:
		return 0, guest.ENOMEM
	case flags&fixed != 0:
		t.Unsupported("mmap with MAP_FIXED")
	}
	size := wholePages(a.Word(1))
	var content []byte
	if flags&anonymous == 0 {
		writesBack := flags&shared != 0 && a.Int(2)&writable != 0
		var err guest.Errno
		content, err = mappedBytes(t, l.disk.Handle(a.Int(4)), offset, size, writesBack)
		if err != 0 {
			return 0, err
		}
	}
	address := t.Allocate(memory.Runtime, size, true)
	copy(t.Raw(address, size), content)
	l.mappings[address] = size
	return int64(address), 0
}

func mappedBytes(t guest.Thread, h *disk.Handle, offset int64, size uint64, writesBack bool) ([]byte, guest.Errno) {
	switch {
	case h == nil:
		return nil, guest.EBADF
	case !h.Reads() || writesBack && !h.Writes():
		return nil, guest.EACCES
	case writesBack:
		t.Unsupported("writing to a file through mmap (PROT_WRITE with MAP_SHARED)")
	}
	return h.ReadAt(offset, int64(size))
}

package disk

import (
	"io"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
)

// A Handle is an open file, with a position in it. Several descriptors may share one.
type Handle struct {
	// Flags are those of open that last.
	Flags    int
	disk     *Disk
	node     *node
	position int64
}

// Reads reports whether the file is open for reading.
func (h *Handle) Reads() bool { return h.Flags&WriteOnly == 0 }

// Writes reports whether the file is open for writing.
func (h *Handle) Writes() bool { return h.Flags&AccessMode != ReadOnly }

// Output returns which of the program's outputs the handle writes to, if it does.
// It is for the caller to print what is written there.
func (h *Handle) Output() (stream guest.Stream, isOutput bool) {
	if h.node.kind == stderr {
		return guest.Stderr, h.Writes()
	}
	return guest.Stdout, h.node.kind == stdout && h.Writes()
}

// IsPastEnd reports whether a write would leave a hole.
func (h *Handle) IsPastEnd() bool { return h.position > int64(len(h.node.data)) }

// Stat describes the file.
func (h *Handle) Stat() (Status, guest.Errno) { return h.node.status() }

// Chmod sets the file's permissions.
func (h *Handle) Chmod(permissions uint32) { h.node.permissions = permissions & 0o7777 }

// Read is ReadAt at the position, which it moves.
func (h *Handle) Read(count int64) ([]byte, guest.Errno) {
	data, err := h.ReadAt(h.position, count)
	if h.node.kind == regular {
		h.position += int64(len(data))
	}
	return data, err
}

// ReadAt returns a view of up to count bytes, which is valid until the next write.
func (h *Handle) ReadAt(at, count int64) ([]byte, guest.Errno) {
	n := h.node
	switch {
	case at < 0:
		return nil, guest.EINVAL
	case !h.Reads():
		return nil, guest.EBADF
	case n.pending:
		return nil, Pending
	case n.kind == folder:
		return nil, guest.EISDIR
	case n.kind == zero || n.kind == full:
		return make([]byte, min(count, Capacity)), 0
	case n.kind == random:
		data := make([]byte, min(count, Capacity))
		for i := range data {
			data[i] = byte(h.disk.random.Uint64())
		}
		return data, 0
	}
	rest := n.data[min(at, int64(len(n.data))):]
	return rest[:min(count, int64(len(rest)))], 0
}

// Write is WriteAt at the position, which it moves.
func (h *Handle) Write(data []byte) guest.Errno {
	err := h.WriteAt(h.position, data)
	switch {
	case err != 0 || h.node.kind != regular || len(data) == 0:
	case h.Flags&Append != 0:
		h.position = int64(len(h.node.data))
	default:
		h.position += int64(len(data))
	}
	return err
}

// WriteAt writes all of some bytes, or none. A file that is open for appending gets them at its end.
func (h *Handle) WriteAt(at int64, data []byte) guest.Errno {
	n := h.node
	switch {
	case at < 0:
		return guest.EINVAL
	case !h.Writes():
		return guest.EBADF
	case n.kind == full:
		return guest.ENOSPC
	case n.kind != regular || len(data) == 0:
		return 0
	case h.Flags&Append != 0:
		at = int64(len(n.data))
	case at > Capacity:
		return Exhausted
	}
	err := h.disk.resize(n, max(at+int64(len(data)), int64(len(n.data))))
	if err == 0 {
		copy(n.data[at:], data)
	}
	return err
}

// Truncate sets the file's size.
func (h *Handle) Truncate(size int64) guest.Errno {
	if size < 0 || h.node.kind != regular || !h.Writes() {
		return guest.EINVAL
	}
	return h.disk.resize(h.node, size)
}

// MoveTo sets the position as lseek does, and returns it.
func (h *Handle) MoveTo(offset int64, whence int) (int64, guest.Errno) {
	n := h.node
	switch {
	case n.pending:
		return 0, Pending
	case n.kind == stdout || n.kind == stderr:
		return 0, guest.ESPIPE
	case n.kind != regular:
		return 0, 0
	}
	target, err := Target(offset, whence, h.position, int64(len(h.node.data)))
	if err == 0 {
		h.position = target
	}
	return target, err
}

// Target returns where a seek leads, from a position in a file of some size.
func Target(offset int64, whence int, position, size int64) (int64, guest.Errno) {
	origins := [...]int64{io.SeekStart: 0, io.SeekCurrent: position, io.SeekEnd: size}
	// A sum that overflows is negative too.
	if whence < 0 || whence >= len(origins) || origins[whence]+offset < 0 {
		return 0, guest.EINVAL
	}
	return origins[whence] + offset, 0
}

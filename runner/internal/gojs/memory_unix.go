//go:build linux || darwin

package gojs

import (
	"context"
	"math"
	"runtime/debug"
	"syscall"

	"github.com/tetratelabs/wazero/experimental"
)

// largeMemory is the size at which it is worth giving back the garbage that loading the module has left.
const largeMemory = 128 << 20

// withMemory returns a context in which a module's memory grows in place, as it does
// in a browser. Wazero's own is copied each time, and takes several times its size.
// Where the system has no addresses to spare, that has to do.
func withMemory(ctx context.Context) context.Context {
	const addressSpace = min(4<<30, math.MaxInt)
	reserved, err := syscall.Mmap(-1, 0, addressSpace, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil {
		return ctx
	}
	return experimental.WithMemoryAllocator(ctx, &mapping{reserved: reserved})
}

// A mapping is the addresses for the largest memory, of which the first few may be used.
type mapping struct {
	reserved []byte
	usable   uint64
}

func (m *mapping) Allocate(_, _ uint64) experimental.LinearMemory { return m }

func (m *mapping) Reallocate(size uint64) []byte {
	if size > uint64(len(m.reserved)) {
		return nil
	}
	if size > m.usable {
		if syscall.Mprotect(m.reserved[m.usable:size], syscall.PROT_READ|syscall.PROT_WRITE) != nil {
			return nil
		}
		if m.usable < largeMemory && size >= largeMemory {
			debug.FreeOSMemory()
		}
		m.usable = size
	}
	return m.reserved[:size:size]
}

func (m *mapping) Free() {
	_ = syscall.Munmap(m.reserved) // It fails only for what is not mapped.
	m.reserved = nil
}

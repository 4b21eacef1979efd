// Package libc is the C library of simulated programs. It follows glibc on
// x86-64, and has no access to the host.
package libc

import "github.com/heddle-ir/heddle/core/sim/internal/guest"

// A Library is the C library of one execution.
type Library struct {
	// streams has the address of each FILE that the program has been given.
	streams  map[uint64]guest.Stream
	handlers []uint64
	errnos   map[guest.Thread]uint64
}

type table = guest.Table[*Library]

// New returns the library for an execution.
func New() *Library {
	return &Library{streams: map[uint64]guest.Stream{}, errnos: map[guest.Thread]uint64{}}
}

// Function implements guest.Library.
func (l *Library) Function(name string) guest.Func {
	return guest.Bind(l, name, stdio, stdlib, text, mathematics, errors, clocks)
}

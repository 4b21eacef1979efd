package guest

import (
	"encoding/binary"

	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// Peek is Load without the checkers.
func Peek(t Thread, address uint64, size int) uint64 {
	var word [8]byte
	copy(word[:], t.Raw(address, uint64(size)))
	return binary.LittleEndian.Uint64(word[:])
}

// LoadAny is Load for what need not have been given a value.
func LoadAny(t Thread, address uint64, size int) uint64 {
	var word [8]byte
	copy(word[:], t.ReadAny(address, uint64(size)))
	return binary.LittleEndian.Uint64(word[:])
}

// Reallocate is C's realloc: it frees a block for the size 0, and makes one for the address 0.
func Reallocate(t Thread, old, size uint64) (block uint64) {
	if size > 0 {
		block = t.Allocate(memory.Heap, size, false)
	}
	if old != 0 {
		t.Copy(block, old, min(t.SizeOf(memory.Heap, old), size))
		t.Free(memory.Heap, old)
	}
	return block
}

// An Invocation is a call of the program that has yet to be made.
type Invocation struct {
	function uint64
	args     []uint64
}

// Invoke returns the call of a function, which may be null.
func Invoke(function uint64, args ...uint64) Invocation {
	return Invocation{function: function, args: args}
}

// CallAll makes some calls in order, skips those of null, and then goes on.
func CallAll(t Thread, calls []Invocation, then func()) {
	for i, call := range calls {
		if call.function != 0 {
			t.Call(call.function, call.args, func(uint64) { CallAll(t, calls[i+1:], then) })
			return
		}
	}
	then()
}

// Called adds a name, if there is one, to a noun: "the lock 'a'".
func Called(noun, name string) string {
	if name == "" {
		return noun
	}
	return noun + " '" + name + "'"
}

// ReadMark returns the Mark that setjmp has put in a buffer.
func ReadMark(t Thread, buffer uint64) (mark Mark) {
	for i := range mark {
		mark[i] = t.Load(buffer+8*uint64(i), 8)
	}
	return mark
}

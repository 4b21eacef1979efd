package libc

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A form is a way to get a block of the heap, with the only way to give that back.
type form struct{ maker, releaser string }

var (
	byMalloc   = form{maker: "malloc", releaser: "free"}
	byNew      = form{maker: "new", releaser: "delete"}
	byNewArray = form{maker: "new[]", releaser: "delete[]"}
)

// newBlockCost is that of an entry of Library.newBlocks.
var newBlockCost = guest.Cost{Bytes: 32}

// newOrDelete returns one of C++'s operators by its mangled name, or nil. The parameters after the first
// may be a size, an alignment and std::nothrow. Where new fails it returns null, and the C++ runtime throws.
func (l *Library) newOrDelete(name string) guest.Func {
	switch {
	case strings.HasPrefix(name, "_Znwm"):
		return func(t guest.Thread, a guest.Args) { t.Return(l.newBlock(t, a.Word(0), &byNew)) }
	case strings.HasPrefix(name, "_Znam"):
		return func(t guest.Thread, a guest.Args) { t.Return(l.newBlock(t, a.Word(0), &byNewArray)) }
	case strings.HasPrefix(name, "_ZdlPvm"):
		return l.deleteSized
	case strings.HasPrefix(name, "_ZdlPv"):
		return func(t guest.Thread, a guest.Args) { l.release(t, a.Word(0), &byNew) }
	case strings.HasPrefix(name, "_ZdaPv"):
		return func(t guest.Thread, a guest.Args) { l.release(t, a.Word(0), &byNewArray) }
	}
	return nil
}

func (l *Library) newBlock(t guest.Thread, size uint64, made *form) uint64 {
	block := l.allocate(t, size, false)
	if block != 0 {
		t.Hold(newBlockCost)
		l.newBlocks[block] = made
	}
	return block
}

// IsHeapPlain implements guest.Allocator.
func (l *Library) IsHeapPlain() bool { return len(l.newBlocks) == 0 }

// deleteSized is the delete to which the compiler passes the size of the type that it sees.
func (l *Library) deleteSized(t guest.Thread, a guest.Args) {
	const format = "an object of %d bytes is deleted as one of %d; if that is a base class, make its destructor virtual"
	block, size := a.Word(0), a.Word(1)
	if l.newBlocks[block] == &byNew && t.SizeOf(memory.Heap, block) != size {
		t.Report(finding.InvalidFree, fmt.Sprintf(format, t.SizeOf(memory.Heap, block), size))
	}
	l.release(t, block, &byNew)
}

// release frees a block, which may be null, in the way of a form.
func (l *Library) release(t guest.Thread, block uint64, used *form) {
	if block != 0 {
		l.checkForm(t, block, used)
		t.Free(memory.Heap, block)
		useArena(t, block)
	}
}

// checkForm is for a block that is about to be freed in the way of a form.
func (l *Library) checkForm(t guest.Thread, block uint64, used *form) {
	const format = "memory from %s is given back with %s; use %s"
	// An array of objects that have destructors lies after their count, so delete is not given the start.
	start, _ := memory.Split(block)
	made, isFromNew := l.newBlocks[start]
	switch {
	case isFromNew:
		t.LetGo(newBlockCost)
		delete(l.newBlocks, start)
	case used == &byMalloc:
		return
	default:
		t.SizeOf(memory.Heap, block) // What is no live block at all has a finding of its own.
		made = &byMalloc
	}
	if made != used {
		t.Report(finding.InvalidFree, fmt.Sprintf(format, made.maker, used.releaser, made.releaser))
	}
}

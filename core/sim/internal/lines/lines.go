// Package lines models the cost of cache lines that several threads write.
//
// How finely the simulator interleaves threads says nothing of a real machine. So the
// model takes threads that write a line between the same two synchronisations to
// alternate perfectly: the line moves to a thread as often as that thread writes it, or
// as often as the others do, if that is less.
package lines

import "slices"

// Size is the number of bytes in a line.
const Size = 64

// These bound the table. A line that matters is written again soon.
const mostLines, mostWriters = 1 << 14, 1 << 18

// A Write stands for Count writes of some bytes by a thread.
type Write struct {
	Thread        int
	Address, Size uint64
	Count         int64
	// Now is the thread's modelled time, and Since that at which it last waited for the others.
	Now, Since int64
}

// A writer is one thread's part in a line.
type writer struct {
	thread int
	// bytes has a bit for each byte of the line that it has written.
	bytes uint64
	// moves counts the moves of the line that it has paid for so far.
	writes, moves int64
	// last is the modelled time of its latest write.
	last int64
}

// A Table has the lines that were written lately. The zero Table is empty.
type Table struct {
	writers map[uint64][]writer
	// added counts the writers that have been put in it.
	added int
}

// Record returns how many more times the line must have moved to the thread, and
// whether that is false sharing: no other thread writes the same bytes.
func (t *Table) Record(w Write) (moves int64, isFalse bool) {
	all, own := t.writersOf(w)
	own.bytes |= (1<<w.Size - 1) << (w.Address % Size)
	own.writes += w.Count
	own.last = w.Now

	var others writer
	for _, other := range all {
		if other.thread != w.Thread {
			others.bytes |= other.bytes
			others.writes += other.writes
		}
	}
	moves = max(min(own.writes, others.writes)-own.moves, 0)
	own.moves += moves
	return moves, own.bytes&others.bytes == 0
}

// writersOf returns those who have written a line since a Write's thread last waited, and that thread among them.
func (t *Table) writersOf(w Write) (all []writer, own *writer) {
	if t.writers == nil || len(t.writers) >= mostLines || t.added >= mostWriters {
		*t = Table{writers: map[uint64][]writer{}}
	}
	line := w.Address / Size
	all = slices.DeleteFunc(t.writers[line], func(other writer) bool { return other.last < w.Since })
	index := slices.IndexFunc(all, func(other writer) bool { return other.thread == w.Thread })
	if index < 0 {
		index = len(all)
		all = append(all, writer{thread: w.Thread})
		t.added++
	}
	t.writers[line] = all
	return all, &all[index]
}

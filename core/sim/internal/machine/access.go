package machine

import (
	"bytes"
	"encoding/binary"
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// bytesPerStep is how much of a bulk access counts as one step.
const bytesPerStep = 8

// word returns the little-endian integer in up to 8 bytes.
func word(data []byte) uint64 {
	var whole [8]byte
	copy(whole[:], data)
	return binary.LittleEndian.Uint64(whole[:])
}

func putWord(data []byte, value uint64) {
	var whole [8]byte
	binary.LittleEndian.PutUint64(whole[:], value)
	copy(data, whole[:])
}

// now describes an access that the thread makes at this point.
func (t *Thread) now(kind race.Kind) race.Access {
	top := t.top()
	return race.Access{Callers: uint64(top.callers), Site: top.pc, Time: t.clock.Of(t.id), Thread: uint16(t.id), Kind: kind}
}

// locate returns the index in flat memory of a range, or ends the execution.
func (t *Thread) locate(address, size uint64, kind race.Kind) uint64 {
	m := t.machine
	at, ok := m.memory.Readable(address, size)
	if kind&race.Write != 0 {
		at, ok = m.memory.Writable(address, size)
	}
	if ok && size <= memory.MaxObject {
		return at
	}
	if object, _ := m.memory.Find(address); object != nil && object.Kind == memory.Missing {
		t.undefined("variable", m.program.Statics[object.Origin].Name)
	}
	m.stopWith(m.report.BadAccess(t.moment(kind), address, size))
	return 0
}

// access checks and records an access, and returns its bytes. If it is the program's read
// of a scalar, they should have a value. For any other read, call gaps first.
func (t *Thread) access(address, size uint64, kind race.Kind, scalar bool) []byte {
	if size == 0 {
		return nil
	}
	if scalar && kind == race.Read && t.loadsClosed(address, size) {
		return nil
	}
	m, at, access := t.machine, t.locate(address, size, kind), t.now(kind)
	var absent absence
	if scalar {
		absent = t.absenceAt(address, size)
	}
	access.Callers &= t.callerMask
	verdict := m.races.Record(at, size, access, &t.clock)
	for _, conflict := range verdict.Conflicts {
		t.raced(address+conflict.Offset, kind, conflict.Earlier)
		t.Charge(racyCost)
	}
	if m.races.Forgetful {
		m.races.Forgetful = false
		t.Note("the race detector has dropped some earlier accesses to save memory, so it may miss a race")
	}
	if t.lanes != nil {
		t.checkLanes(address, t.now(kind))
	}
	if m.config.Watch != nil {
		t.watch(address, size, access)
	}
	if absent.bits != 0 {
		t.loadedAbsent(address, size, absent)
	}
	return m.memory.Bytes[at:][:size]
}

// Load implements guest.Memory.
func (t *Thread) Load(address uint64, size int) uint64 { return word(t.Read(address, uint64(size))) }

// Store implements guest.Memory.
func (t *Thread) Store(address uint64, size int, value uint64) {
	data := t.access(address, uint64(size), race.Write, false)
	old := word(data)
	if putWord(data, value); word(data) != old {
		t.change()
	}
}

// Read implements guest.Memory.
func (t *Thread) Read(address, size uint64) []byte {
	t.needValue(address, size)
	return t.bulk(address, size, race.Read)
}

// ReadAny implements guest.Memory.
func (t *Thread) ReadAny(address, size uint64) []byte {
	t.gaps(address, size)
	return t.bulk(address, size, race.Read)
}

func (t *Thread) bulk(address, size uint64, kind race.Kind) []byte {
	data := t.access(address, size, kind, false)
	if t.Charge(int64(size / bytesPerStep)); kind == race.Write {
		t.change()
	}
	return data
}

// Write implements guest.Memory.
func (t *Thread) Write(address uint64, data []byte) {
	copy(t.bulk(address, uint64(len(data)), race.Write), data)
}

// Copy implements guest.Memory.
func (t *Thread) Copy(to, from, size uint64) {
	// A large copy goes in pieces, since the list of its gaps could be larger than itself.
	const piece = 1 << 18
	if size > piece {
		t.locate(from, size, race.Read)
		t.locate(to, size, race.Write)
	}
	for size > piece {
		size -= piece
		if to > from {
			t.copyPiece(to+size, from+size, piece)
			continue
		}
		t.copyPiece(to, from, piece)
		to += piece
		from += piece
	}
	t.copyPiece(to, from, size)
}

func (t *Thread) copyPiece(to, from, size uint64) {
	gaps := t.copiedGaps(from, size)
	t.Write(to, t.bulk(from, size, race.Read))
	t.markGaps(to, gaps)
}

// Permute implements guest.Memory.
func (t *Thread) Permute(address, size uint64, order []uint64) {
	total := size * uint64(len(order))
	var gaps []race.Gap
	for to, from := range order {
		for _, gap := range t.copiedGaps(address+from*size, size) {
			gap.Offset += uint64(to) * size
			gaps = append(gaps, gap)
		}
	}
	old := t.bulk(address, total, race.Read)
	permuted := make([]byte, 0, total)
	for _, from := range order {
		permuted = append(permuted, old[from*size:][:size]...)
	}
	t.Write(address, permuted)
	t.markGaps(address, gaps)
}

// Fill implements guest.Memory.
func (t *Thread) Fill(address, size uint64, value byte) {
	data := t.bulk(address, size, race.Write)
	for i := range data {
		data[i] = value
	}
}

// Text implements guest.Memory.
func (t *Thread) Text(address, limit uint64) string {
	if limit == 0 {
		return ""
	}
	t.locate(address, 1, race.Read)
	object, offset := t.machine.memory.Find(address)
	rest := t.machine.memory.Contents(object)[offset:]
	rest = rest[:min(uint64(len(rest)), limit)]
	text, _, _ := bytes.Cut(rest, []byte{0})
	size := min(uint64(len(text))+1, limit)
	t.needText(address, size)
	t.bulk(address, size, race.Read)
	return string(text)
}

// Raw implements guest.Memory.
func (t *Thread) Raw(address, size uint64) []byte {
	if size == 0 {
		return nil
	}
	return t.machine.memory.Bytes[t.locate(address, size, race.Read):][:size]
}

// contents returns all the bytes of the object at an address.
func (t *Thread) contents(address uint64) []byte {
	object, _ := t.machine.memory.Find(address)
	return t.machine.memory.Contents(object)
}

func (t *Thread) allocate(arena int, size uint64, object memory.Object) uint64 {
	address, err := t.machine.memory.Allocate(arena, size, object)
	if err != nil {
		t.memoryLimit()
	}
	t.Charge(int64(size / (bytesPerStep * bytesPerStep)))
	return address
}

// Allocate implements guest.Memory.
func (t *Thread) Allocate(kind memory.Kind, size uint64, zeroed bool) uint64 {
	return t.allocate(t.arena(), size, memory.Object{Kind: kind, Origin: t.site(), Defined: zeroed})
}

// SizeOf implements guest.Memory.
func (t *Thread) SizeOf(kind memory.Kind, address uint64) uint64 {
	m := t.machine
	object, offset := m.memory.Find(address)
	if object == nil || object.Kind != kind || object.Freed || offset != 0 {
		m.stopWith(m.report.BadFree(t.moment(race.Write), address))
	}
	return uint64(object.Size)
}

// Free implements guest.Memory. To free the heap's memory is to write to it.
func (t *Thread) Free(kind memory.Kind, address uint64) {
	if size := t.SizeOf(kind, address); kind == memory.Heap && t.callerMask != 0 {
		t.bulk(address, size, race.Write)
	}
	t.machine.memory.Free(address, t.site())
}

// ownCopy returns the thread's counterpart of an address in a thread-local variable.
func (t *Thread) ownCopy(address uint64) uint64 {
	if t.id == 0 {
		return address
	}
	start, offset := memory.Split(address)
	if t.threadLocal[start] == 0 {
		if t.threadLocal == nil {
			t.threadLocal = map[uint64]uint64{}
		}
		original, _ := t.machine.memory.Find(start)
		own := t.allocate(t.arena(), uint64(original.Size), memory.Object{Kind: original.Kind, Origin: original.Origin, Defined: true})
		index, _ := memory.StaticIndex(start)
		copy(t.contents(own), t.machine.program.Statics[index].Image)
		t.threadLocal[start] = own
	}
	return t.threadLocal[start] + uint64(offset)
}

// undefined ends the execution at the use of something that nothing defines.
func (t *Thread) undefined(sort, name string) {
	t.diagnose(diag.Error, fmt.Sprintf("the %s '%s' is not defined, and the simulator does not implement it", sort, name))
	t.machine.stop(Error)
}

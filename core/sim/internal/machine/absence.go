package machine

import (
	"math"

	"github.com/heddle-ir/heddle/core/eval"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/report"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// Memory knows, to the bit, what has no value and why. A store gives bytes a value,
// a copy takes the lack of one along, and markAbsent takes one away. Every scalar
// load of such bits leaves the fast paths, and comes to loadedAbsent.

// An absence is the bits of a scalar that have no value.
type absence struct {
	bits  uint64
	cause report.Cause
}

// causes numbers each report.Cause for the shadow. The zero Cause has the number 0.
type causes struct {
	list    []report.Cause
	numbers map[report.Cause]uint16
}

// number gives 0 once the numbers run out, which only makes a finding say less.
func (c *causes) number(cause report.Cause) uint16 {
	if c.numbers[cause] == 0 && cause != (report.Cause{}) && len(c.list) < math.MaxUint16 {
		if c.numbers == nil {
			c.numbers = map[report.Cause]uint16{}
		}
		c.list = append(c.list, cause)
		c.numbers[cause] = uint16(len(c.list))
	}
	return c.numbers[cause]
}

func (c *causes) at(number uint16) report.Cause {
	if number == 0 {
		return report.Cause{}
	}
	return c.list[number-1]
}

// markAbsent says which bits of the scalar at an address have no value. The others have one.
func (t *Thread) markAbsent(address, size uint64, absent absence) {
	m := t.machine
	at, cause := t.locate(address, size, race.Read), m.causes.number(absent.cause)
	for i := range size {
		m.races.Mark(at+i, 1, race.Lack{Bits: uint8(absent.bits >> (8 * i)), Cause: cause})
	}
}

// gaps returns the parts of a range that have no value, and sees to it that reading them
// gives them none. The slice is valid until the next call.
func (t *Thread) gaps(address, size uint64) []race.Gap {
	if size == 0 {
		return nil
	}
	m, at := t.machine, t.locate(address, size, race.Read)
	initial := race.Unwritten
	if object, _ := m.memory.Find(address); object.Defined {
		initial = race.Lack{}
	}
	m.gaps = m.races.Gaps(m.gaps[:0], at, size, initial)
	for _, gap := range m.gaps {
		if gap.Lack == race.Unwritten {
			m.races.Mark(at+gap.Offset, gap.Size, gap.Lack)
		}
	}
	return m.gaps
}

// absenceAt returns what the scalar at an address lacks. Of several causes it keeps the last,
// since padding lies before the field that it aligns.
func (t *Thread) absenceAt(address, size uint64) (absent absence) {
	for _, gap := range t.gaps(address, size) {
		for i := range gap.Size {
			absent.bits |= uint64(gap.Bits) << (8 * (gap.Offset + i))
		}
		absent.cause = t.machine.causes.at(gap.Cause)
	}
	return absent
}

// copied returns the cause for a copy, made now, of bits at an address.
func (t *Thread) copied(address uint64, cause report.Cause) report.Cause {
	if cause != (report.Cause{}) {
		return cause
	}
	object, _ := t.machine.memory.Find(address)
	return report.Cause{IsCopy: true, Site: t.site(), Kind: object.Kind, Origin: object.Origin}
}

// copiedGaps returns the gaps that a copy of a range has, if it is made now.
func (t *Thread) copiedGaps(address, size uint64) []race.Gap {
	gaps, cause := t.gaps(address, size), uint16(0)
	for i := range gaps {
		if gaps[i].Cause != 0 {
			continue
		}
		if cause == 0 {
			cause = t.machine.causes.number(t.copied(address, report.Cause{}))
		}
		gaps[i].Cause = cause
	}
	return gaps
}

// markGaps gives some gaps to the range that starts at an address.
func (t *Thread) markGaps(address uint64, gaps []race.Gap) {
	for _, gap := range gaps {
		t.machine.races.Mark(t.locate(address+gap.Offset, gap.Size, race.Read), gap.Size, gap.Lack)
	}
}

// loadedAbsent is for the program's read of a scalar of which some bits have no value.
func (t *Thread) loadedAbsent(address, size uint64, absent absence) {
	m := t.machine
	if absent.cause.Poison != eval.Defined {
		t.loadedPoison(absent.cause)
		return
	}
	// An optimiser moves the fields of a struct through phis and selects, which look like uses.
	mayBeCopiedOn := absent.cause.IsCopy && source.MayBeHoisted(t.Caller())
	isWhole := absent.bits == math.MaxUint64>>(64-8*size)
	if !isWhole || mayBeCopiedOn || !source.IsUse(t.Caller()) {
		in := &m.program.Code[t.site()]
		absent.cause = t.copied(address, absent.cause)
		if in.Op.IsAccess() && !t.carry(in.A, absent) {
			t.markAbsent(address, size, absence{})
		}
		return
	}
	pair := sitePair{t.site(), m.nowhere()}
	if m.Findings.IsFull() {
		m.setTries(pair, maxTries)
	}
	if m.tries[pair] < maxTries {
		f := m.report.Uninitialized(t.moment(race.Read), address, absent.cause)
		t.suspect(pair, func() { m.Findings.Add(f) })
	}
	if m.tries[pair] >= maxTries {
		// One fault makes one finding, and later reads are fast.
		t.markAbsent(address, size, absence{})
	}
}

// readUnwritten is loadedAbsent for a variable in a register.
func readUnwritten(t *Thread, in *bytecode.Instr, r []uint64) {
	m, load := t.machine, t.Caller()
	if !source.IsUse(load) {
		if !t.carry(in.B, absence{in.Imm, report.Cause{IsCopy: true, Site: t.site()}}) {
			r[in.A] = bytecode.Excused
		}
		return
	}
	r[in.A] = bytecode.Excused
	if t.isNewRead() {
		read := report.VariableRead{Load: load}
		m.Findings.Add(m.report.UninitializedVariable(t.moment(race.Read), read, report.Cause{}))
	}
}

// needValue is for a library that is about to depend on a range. It is content if any
// bit has a value, since it cannot tell padding, or a buffer's spare room, from the rest.
func (t *Thread) needValue(address, size uint64) {
	m, absent := t.machine, uint64(0)
	gaps := t.gaps(address, size)
	t.refusePoisonIn(gaps)
	for _, gap := range gaps {
		if gap.Bits == race.Unwritten.Bits {
			absent += gap.Size
		}
	}
	if absent == size && size > 0 && t.isNewRead() {
		m.Findings.Add(m.report.Uninitialized(t.moment(race.Read), address, m.causes.at(gaps[0].Cause)))
	}
}

// needText is needValue for a string, of which every byte counts.
func (t *Thread) needText(address, size uint64) {
	m := t.machine
	gaps := t.gaps(address, size)
	if len(gaps) == 0 {
		return
	}
	t.refusePoisonIn(gaps)
	first, describe := gaps[0], m.report.Unterminated
	if first.Offset == 0 {
		describe = m.report.Uninitialized
	}
	if t.isNewRead() {
		m.Findings.Add(describe(t.moment(race.Read), address+first.Offset, m.causes.at(first.Cause)))
	}
	t.markAbsent(address+first.Offset, 1, absence{})
}

// IsUnwritten implements guest.Memory.
func (t *Thread) IsUnwritten(address uint64) bool { return len(t.gaps(address, 1)) > 0 }

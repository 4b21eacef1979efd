package tier

import (
	"unsafe"

	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// Code for streaks leaves the same journal as the interpreter: one entry for each access, in order. So it may not
// merge or hoist accesses, and the machine never goes back to before one.

// The places of the first entry's fields.
const (
	entryAddressAt = journalAt + unsafe.Offsetof(Entry{}.Address)
	entryCallersAt = journalAt + unsafe.Offsetof(Entry{}.Callers)
	entrySiteAt    = journalAt + unsafe.Offsetof(Entry{}.Site)
	entryShapeAt   = journalAt + unsafe.Offsetof(Entry{}.Shape)
	entryBytes     = unsafe.Sizeof(Entry{})
)

// A touch is an access that an instruction makes. Its size is an i32.
type touch struct {
	address, size wasm.Code
	kind          race.Kind
}

// journalled emits an instruction, and has its accesses entered in the journal:
//
//	br_if $stop (Visits[hash(site, callers)] < Familiar)
//	br_if $stop (the journal is full)
//	Journal[Length] = the access     ;; before the instruction overwrites a register of its address
//	...the instruction...
//	Length += 1                      ;; once it can no longer stop
func (e *emitter) journalled(in *bytecode.Instr) {
	touches := e.touchesOf(in)
	if len(touches) == 0 {
		e.instruction(in)
		return
	}
	hash := wasm.Do("i64.add", callers, wasm.Const64(uint64(e.site)*race.SiteSpread))
	visits := wasm.Access("i64.load8_u", visitsAt, slotOf(hash, visitBits, 1))
	e.stopIf(wasm.Do("i64.lt_u", visits, wasm.Const64(Familiar)))
	length := e.let("length", wasm.I32, field("i32.load", lengthAt))
	e.stopIf(wasm.Do("i32.gt_u", length, wasm.Const32(len(Streak{}.Journal)-len(touches))))

	entry := e.let("entry", wasm.I32, wasm.Do("i32.add", base, wasm.Do("i32.mul", length, wasm.Const32(entryBytes))))
	for i, t := range touches {
		offset := uintptr(i) * entryBytes
		shape := wasm.Do("i32.or", wasm.Do("i32.shl", t.size, wasm.Const32(kindBits)), wasm.Const32(t.kind))
		e.emit(
			wasm.Access("i32.store", entryShapeAt+offset, entry, shape),
			wasm.Access("i32.store", entrySiteAt+offset, entry, wasm.Const32(e.site)),
			wasm.Access("i64.store", entryCallersAt+offset, entry, callers),
			wasm.Access("i64.store", entryAddressAt+offset, entry, t.address),
		)
	}
	length = e.let("length", wasm.I32, wasm.Do("i32.add", length, wasm.Const32(len(touches))))
	e.instruction(in)
	e.emit(wasm.Access("i32.store", lengthAt, base, length))
}

// touchesOf returns the accesses of the present instruction, in the order in which the machine makes them.
func (e *emitter) touchesOf(in *bytecode.Instr) []touch {
	switch {
	case in.Op.IsStore():
		return []touch{{address: e.addressOf(in), size: wasm.Const32(in.Size), kind: race.Write}}
	case in.Op.IsAccess():
		return []touch{{address: e.addressOf(in), size: wasm.Const32(in.Size), kind: race.Read}}
	case in.IsTally():
		return []touch{{address: e.get(in.B), size: wasm.Const32(in.Size), kind: e.atomicKind()}}
	case in.Op == bytecode.Copy:
		return []touch{e.touchOfRange(in.B, in.C, race.Read), e.touchOfRange(in.A, in.C, race.Write)}
	case in.Op == bytecode.Fill:
		return []touch{e.touchOfRange(in.A, in.C, race.Write)}
	case in.Op == bytecode.CallAddress:
		return e.touchesOfCall(in.Builtin(), e.program.Calls[in.B].Args)
	}
	return nil
}

func (e *emitter) touchesOfCall(builtin bytecode.Builtin, x []bytecode.Reg) []touch {
	switch builtin {
	case bytecode.Memcpy:
		return []touch{e.touchOfRange(x[1], x[2], race.Read), e.touchOfRange(x[0], x[2], race.Write)}
	case bytecode.Memset:
		return []touch{e.touchOfRange(x[0], x[2], race.Write)}
	case bytecode.Strlen, bytecode.Strcmp, bytecode.Strncmp, bytecode.Memcmp, bytecode.Strcpy:
		return e.touchesOfText(builtin, x)
	case bytecode.Free:
		return e.touchesOfFree(x[0])
	case bytecode.RandR:
		return touchesOfState(e.get(x[0]), wasm.Const32(seedBytes))
	case bytecode.Erand48:
		return touchesOfState(e.get(x[0]), wasm.Const32(stateBytes))
	case bytecode.Meeting:
		if m, _ := meetingAt(e.program, e.site); m.size > 0 {
			return []touch{{address: e.addressRead(m, x), size: wasm.Const32(m.size), kind: race.Read}}
		}
	}
	return nil
}

// touchesOfState are those of a generator of random numbers.
func touchesOfState(state, size wasm.Code) []touch {
	return []touch{{address: state, size: size, kind: race.Read}, {address: state, size: size, kind: race.Write}}
}

func (e *emitter) touchOfRange(pointer, count bytecode.Reg, kind race.Kind) touch {
	return touch{address: e.get(pointer), size: wasm.Do("i32.wrap_i64", e.get(count)), kind: kind}
}

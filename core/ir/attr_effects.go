package ir

import "strings"

// An Access says whether memory is read, written, both or neither.
type Access uint8

// The accesses, which combine with | and &.
const (
	NoAccess Access = iota
	ReadAccess
	WriteAccess
	ReadWriteAccess
)

// String returns the word that memory(...) uses.
func (a Access) String() string { return keyword([]string{"none", "read", "write", "readwrite"}, a) }

// A MemoryLocation is one of the kinds of memory that memory(...) tells apart.
type MemoryLocation uint8

// The locations.
const (
	ArgMem MemoryLocation = iota
	InaccessibleMem
	ErrnoMem
	OtherMem
	TargetMem0
	TargetMem1
	memoryLocations
)

// String returns the word that memory(...) uses. OtherMem has none.
func (l MemoryLocation) String() string {
	return keyword([]string{"argmem", "inaccessiblemem", "errnomem", "", "target_mem0", "target_mem1"}, l)
}

// MemoryEffects is the [Access] to each [MemoryLocation], in two bits for each. Effects combine with | and &.
// For memory(argmem: read):
//
//	EffectsEverywhere(NoAccess).With(ArgMem, ReadAccess)
type MemoryEffects uint16

// EffectsEverywhere returns the same access to every location.
func EffectsEverywhere(a Access) MemoryEffects {
	var effects MemoryEffects
	for l := range memoryLocations {
		effects = effects.With(l, a)
	}
	return effects
}

// At returns the access to a location.
func (e MemoryEffects) At(l MemoryLocation) Access { return Access(e>>(2*l)) & ReadWriteAccess }

// With returns e with the access to a location replaced.
func (e MemoryEffects) With(l MemoryLocation, a Access) MemoryEffects {
	shift := 2 * l
	others := e &^ (MemoryEffects(ReadWriteAccess) << shift)
	return others | MemoryEffects(a)<<shift
}

// Any returns the accesses to all locations together.
func (e MemoryEffects) Any() Access {
	var a Access
	for l := range memoryLocations {
		a |= e.At(l)
	}
	return a
}

// Attr returns e as a memory attribute.
func (e MemoryEffects) Attr() Attr { return Attr{Kind: AttrMemory, Int: uint64(e)} }

// String returns what stands in the parentheses of memory(...).
func (e MemoryEffects) String() string {
	var parts []string
	// The access to other memory is the default, and only the locations that differ from it are listed.
	other := e.At(OtherMem)
	if other != NoAccess || e == 0 {
		parts = append(parts, other.String())
	}
	for l := range memoryLocations {
		if e.At(l) != other {
			parts = append(parts, l.String()+": "+e.At(l).String())
		}
	}
	return strings.Join(parts, ", ")
}

// Memory returns the effects that s allows, which are all unless it has a memory attribute.
func (s AttrSet) Memory() MemoryEffects {
	if a, ok := s.Get(AttrMemory); ok {
		return MemoryEffects(a.Int)
	}
	return EffectsEverywhere(ReadWriteAccess)
}

// CaptureParts is what may be learnt or kept of a pointer. Parts combine with | and &.
type CaptureParts uint8

// The parts. Address includes AddressIsNull, and Provenance includes ReadProvenance.
const (
	CapturesNone           CaptureParts = 0
	CapturesAddressIsNull  CaptureParts = 1
	CapturesAddress        CaptureParts = 3
	CapturesReadProvenance CaptureParts = 4
	CapturesProvenance     CaptureParts = 12
	CapturesAll                         = CapturesAddress | CapturesProvenance
)

// String returns the words that captures(...) uses.
func (p CaptureParts) String() string {
	if p == CapturesNone {
		return "none"
	}
	address := keyword([]string{1: "address_is_null", 3: "address"}, p&CapturesAddress)
	provenance := keyword([]string{4: "read_provenance", 12: "provenance"}, p&CapturesProvenance)
	return strings.Trim(address+", "+provenance, ", ")
}

// Captures is what a function captures of a pointer through its result, and in other ways.
type Captures struct{ Other, Result CaptureParts }

// Attr returns c as a captures attribute.
func (c Captures) Attr() Attr {
	return Attr{Kind: AttrCaptures, Int: uint64(c.Other)<<4 | uint64(c.Result)}
}

// String returns what stands in the parentheses of captures(...).
func (c Captures) String() string {
	switch c.Other {
	case c.Result:
		return c.Other.String()
	case CapturesNone:
		return "ret: " + c.Result.String()
	}
	return c.Other.String() + ", ret: " + c.Result.String()
}

// Captures returns the captures that s allows, which are all unless it has a captures attribute.
func (s AttrSet) Captures() Captures {
	if a, ok := s.Get(AttrCaptures); ok {
		return Captures{Other: CaptureParts(a.Int >> 4), Result: CaptureParts(a.Int) & CapturesAll}
	}
	return Captures{Other: CapturesAll, Result: CapturesAll}
}

package encode

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// compareLives returns when a local that others can see is alive in one state, and dead in the other. Other objects
// die only by effects, which are compared anyway.
func (w *world) compareLives(source, target *side, ours, theirs state, isVisible func(id *term.Term) *term.Term,
) Difference {
	d := Difference{Kind: DeadObject, When: w.b.False}
	for _, local := range source.locals {
		if !local.isPrivate && target.known(local.id) != nil {
			hasDied := source.bit(ours.alive, local.id).AndNot(target.bit(theirs.alive, local.id))
			d.When = d.When.Or(hasDied.And(isVisible(local.id)))
		}
	}
	return d
}

// maxListedBytes bounds the bytes that are compared one by one.
const maxListedBytes = 128

// compareMemory returns the ways in which what can be seen of memory may differ between two states.
//
// It looks at one byte, and leaves it to the solver to find which. But the source could then choose anew for each
// byte, so where its choices matter, the bytes that either side has written are all compared together.
func (w *world) compareMemory(source, target *side, ours, theirs state, isVisible func(id *term.Term) *term.Term,
	isExact bool,
) (list []Difference) {
	if ours.bytes == theirs.bytes || ours.bytes.below == nil && theirs.bytes.below == nil {
		return nil
	}
	compareAt := func(at place) (marks term.Marks) {
		when := isVisible(at.object)
		if when.IsZero() {
			return 0
		}
		cell := Value{ours.bytes.read(at)}
		d := w.compareValues(source, target, cell, Value{theirs.bytes.read(at)}, isExact)
		if d.When.IsZero() {
			return 0
		}
		exists := source.bit(ours.alive, at.object).And(source.holds(at.object, at.address, w.address(1)))
		d.When = d.When.And(when).And(exists)
		d.Type = ir.I8
		d.At = w.plain(at.address)
		d.At.Object = at.object
		w.doubtByte(d, source.known(at.object))
		list = append(list, d)
		return cell.marks()
	}
	name := fmt.Sprint("probe ", len(w.Differences))
	marks := compareAt(place{w.b.Var(name, objectBits-1, 0).Resize(objectBits), w.b.Var(name, w.addressBits, 0)})
	for _, local := range source.locals {
		if !local.isPrivate {
			marks |= compareAt(place{local.id, local.start.Add(w.b.Var(name, w.addressBits, 0))})
		}
	}
	if marks&undefMark != 0 {
		list = append(list, w.compareTiedBytes(source, target, ours, theirs, isVisible, isExact)...)
	}
	if marks&frozenMark == 0 {
		return list
	}
	probes := len(list)
	// If the source chooses where it writes, its own places do not show a target that writes to both.
	isListed := map[place]bool{}
	for _, at := range slices.Concat(source.writtenPlaces(), target.writtenPlaces()) {
		if !isListed[at] {
			isListed[at] = true
			compareAt(at)
		}
	}
	// The bytes that are listed make the better report.
	return slices.Concat(list[probes:], list[:probes])
}

// A tiedStore is one of a value whose bytes depend on the same undef, as those of 'sext i1 undef' do.
type tiedStore struct {
	when    *term.Term
	pointer Lane
	size    int
}

// noteTied records a store of some bytes, unless each of them can be any value that it may be, whatever the others are.
func (s *side) noteTied(when *term.Term, pointer Lane, v Value, size int) {
	isTied := func(l Lane) bool {
		_, _, isPlain := splitUndef(l.Bits, maxSplitDepth)
		return !isPlain
	}
	if size > 1 && slices.ContainsFunc(v, isTied) {
		s.tied = append(s.tied, tiedStore{when: when, pointer: pointer, size: size})
	}
}

// compareTiedBytes compares the bytes of each such store together. The LangRef does not say whether memory keeps them
// tied, so a difference stands in the way of a proof, and is no counterexample.
func (w *world) compareTiedBytes(source, target *side, ours, theirs state, isVisible func(id *term.Term) *term.Term,
	isExact bool,
) (list []Difference) {
	for _, store := range source.tied {
		id := store.pointer.Object
		when := store.when.And(isVisible(id)).And(source.bit(ours.alive, id))
		if when.IsZero() {
			continue
		}
		bytesIn := func(memory *layer) Value {
			return tabulate(store.size, func(i int) Lane { return memory.read(place{id, store.pointer.Bits.Plus(i)}) })
		}
		d := w.compareValues(source, target, bytesIn(ours.bytes), bytesIn(theirs.bytes), isExact)
		d.When = d.When.And(when)
		d.Type = ir.ArrayType(uint64(store.size), ir.I8)
		d.At = store.pointer
		w.doubt(d.When, "memory whose bytes depend on the same undef")
		list = append(list, d)
	}
	return list
}

// doubtByte notes the differences in a byte that no caller may be able to see. local is its object, if that is known.
func (w *world) doubtByte(d Difference, local *object) {
	if local != nil && local.isExposed && !local.isTwinned {
		w.doubt(d.When, "who can reach a local after 'ptrtoint'")
	}
	// To load a number and store it again takes the provenance from its bytes. That is no fault in C, and LLVM has not
	// settled whether it is one in IR. So it counts only where it could be meant: in IR that moves pointers.
	if !w.DefinedInputs && (w.source.movesPointers() || w.target.movesPointers()) {
		return
	}
	ours, theirs := d.Looks[0].Source[0], d.Looks[0].Target[0]
	losesProvenance := ours.Object.Any().And(theirs.Object.Is(0)).And(ours.Bits.Eq(theirs.Bits)).AndNot(theirs.Poison)
	w.avoid(d.When.And(losesProvenance), "what is loaded as a number and stored again is no part of a pointer")
}

// writtenPlaces returns the bytes that the side may have written, other than in private locals.
func (s *side) writtenPlaces() (places []place) {
	for _, a := range s.accesses {
		if o := s.known(a.pointer.Object); a.kind != ir.WriteAccess || o != nil && o.isPrivate {
			continue
		}
		size, isKnown := a.size.Small()
		if !isKnown || len(places)+size > maxListedBytes {
			s.assume("the source's choices for different bytes of a long write do not depend on each other")
			continue
		}
		for i := range size {
			places = append(places, place{a.pointer.Object, a.pointer.Bits.Plus(i)})
		}
	}
	return places
}

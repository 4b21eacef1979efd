package report

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// BadAccess describes an access that the memory has refused.
func (w Writer) BadAccess(m Moment, address, size uint64) finding.Finding {
	here, verb := w.accessed(m), verbs[m.Kind]
	object, offset := w.Memory.Find(address)
	if object == nil || object.Kind == memory.Function {
		return advised(finding.OutOfBounds, fmt.Sprintf("%s through a pointer to no object (%#x)", verb, address), "", here)
	} else if object.Kind == memory.Null {
		return advised(finding.OutOfBounds, verb+" through a null pointer", "", here)
	}
	s := w.subject(m, address)
	places := append([]finding.Location{here}, w.origin(s)...)
	switch {
	case object.Freed && object.Kind == memory.Heap:
		places = append(places, w.locate(object.End).Noted("freed here"))
		return advised(finding.UseAfterFree, fmt.Sprintf("%s of %s after it was freed", verb, s), "", places...)
	case object.Closed:
		places = append(places, w.locate(object.End).Noted("its block ended here"))
		message := fmt.Sprintf("%s of %s after its block has ended", verb, s)
		return advised(finding.UseAfterFree, message, outlived(m, s, address), places...)
	case object.Freed:
		places = append(places, w.locate(object.End).Noted("its life ended here"))
		message := fmt.Sprintf("%s of %s after the end of its life", verb, s)
		return advised(finding.UseAfterFree, message, outlived(m, s, address), places...)
	case offset >= 0 && size <= memory.MaxObject && uint64(offset)+size <= uint64(object.Size):
		return advised(finding.UndefinedBehavior, fmt.Sprintf("write to %s, which is read-only", s.whole), "", places...)
	}
	return advised(finding.OutOfBounds, w.outside(m, s, offset, size), "", places...)
}

// outlived returns advice on the use of a local that is gone.
func outlived(m Moment, s subject, address uint64) string {
	if m.innermost(guest.Task) != nil {
		return fmt.Sprintf("wait for the task with '#pragma omp taskwait', or add firstprivate(%s)", s.name())
	}
	// Each thread has the arena after that of its number.
	if isOwn := memory.Arena(address) == int(m.Thread)+1; !isOwn && m.innermost(guest.Region) == nil {
		return "join the thread while the variable lives, or give it memory that lasts longer"
	}
	return ""
}

func (w Writer) outside(m Moment, s subject, offset int64, size uint64) string {
	element, total := s.element(), uint64(s.object.Size)
	if instr := w.Program.Instr(m.Site); element != 0 && total%element == 0 && !instr.Op.IsCall() {
		return fmt.Sprintf("%s of %s is out of bounds: %s has %s", verbs[m.Kind], s, s.whole, plural(total/element, "element"))
	}
	return fmt.Sprintf("%s of %s at offset %d is out of bounds: %s has %s", verbs[m.Kind], plural(size, "byte"), offset, s.whole, plural(total, "byte"))
}

// Subscript describes an index that leads out of an array, which has some length, to another part of the same object.
func (w Writer) Subscript(m Moment, address uint64, index int64, length uint64) finding.Finding {
	message := fmt.Sprintf("index %d is out of bounds: the array has %s, and what lies there is %s",
		index, plural(length, "element"), w.subject(m, address))
	return advised(finding.OutOfBounds, message, "", w.Place(m, fmt.Sprintf("reached by thread %d", m.Thread)))
}

// BadFree describes the freeing of what is not the start of a live allocation.
func (w Writer) BadFree(m Moment, address uint64) finding.Finding {
	here := w.Place(m, fmt.Sprintf("freed by thread %d", m.Thread))
	object, offset := w.Memory.Find(address)
	if object == nil || object.Kind == memory.Null || object.Kind == memory.Function {
		return advised(finding.InvalidFree, fmt.Sprintf("the pointer %#x does not come from malloc", address), "", here)
	}
	s := w.subject(m, address)
	places := append([]finding.Location{here}, w.origin(s)...)
	switch {
	case object.Kind != memory.Heap:
		return advised(finding.InvalidFree, s.whole+" is freed, but it does not come from malloc", "", places...)
	case offset != 0:
		return advised(finding.InvalidFree, fmt.Sprintf("the pointer that is freed is at offset %d of %s, not at its start", offset, s.whole), "", places...)
	}
	return advised(finding.InvalidFree, s.whole+" is freed twice", "", append(places, w.locate(object.End).Noted("first freed here"))...)
}

// BadCall describes the call of an address that is no function's.
func BadCall(address uint64) string {
	if address == 0 {
		return "call through a null pointer"
	}
	return fmt.Sprintf("call through a pointer to no function (%#x)", address)
}

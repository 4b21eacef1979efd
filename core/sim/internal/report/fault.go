package report

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
)

// BadAccess describes an access that the memory has refused.
func (w Writer) BadAccess(access race.Access, address, size uint64) finding.Finding {
	f := finding.Finding{Kind: finding.UndefinedBehavior, Locations: []finding.Location{w.accessed(access)}}
	verb := verbs[access.Kind]
	switch object, offset := w.Memory.Find(address); {
	case object == nil || object.Kind == memory.Function:
		f.Kind, f.Message = finding.OutOfBounds, fmt.Sprintf("%s through a pointer to no object (%#x)", verb, address)
	case object.Kind == memory.Null:
		f.Message = verb + " through a null pointer"
	case object.Freed:
		f.Kind, f.Message = finding.UseAfterFree, fmt.Sprintf("%s of %s after its end", verb, w.name(object))
		f.Locations = append(f.Locations, w.locate(object.End).Noted("it ended here"))
	case offset >= 0 && size <= memory.MaxObject && uint64(offset)+size <= uint64(object.Size):
		f.Message = fmt.Sprintf("write to %s, which is constant", w.name(object))
	default:
		f.Kind = finding.OutOfBounds
		f.Message = fmt.Sprintf("%s of %d bytes at offset %d of %s, which has %d", verb, size, offset, w.name(object), object.Size)
	}
	return f
}

// BadFree describes the freeing of what is not the start of a live allocation.
func (w Writer) BadFree(access race.Access, address uint64) finding.Finding {
	f := finding.Finding{Kind: finding.InvalidFree, Message: "the pointer does not come from malloc", Locations: []finding.Location{w.accessed(access)}}
	if object, _ := w.Memory.Find(address); object != nil && object.Freed {
		f.Message = w.name(object) + " is freed twice"
		f.Locations = append(f.Locations, w.locate(object.End).Noted("first freed here"))
	}
	return f
}

// BadCall describes the call of an address that is no function's.
func (w Writer) BadCall(address uint64) string {
	if address == 0 {
		return "call through a null pointer"
	}
	return fmt.Sprintf("call through a pointer to no function (%#x)", address)
}

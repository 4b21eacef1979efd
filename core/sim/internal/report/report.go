// Package report puts into words what the machine has found.
package report

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/race"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A Writer words the findings of one execution.
type Writer struct {
	Program *bytecode.Program
	Memory  *memory.Memory
}

// Place returns where an access is made, with a note that ends in its callers.
func (w Writer) Place(access race.Access, note string) finding.Location {
	var text strings.Builder
	text.WriteString(note)
	for _, call := range bytecode.Callers(access.Callers).Sites(w.Program) {
		fmt.Fprintf(&text, ", called from line %d", w.locate(call).Line)
	}
	return w.locate(access.Site).Noted(text.String())
}

func (w Writer) locate(site uint32) finding.Location { return source.Locate(w.Program.Instr(site)) }

var verbs = map[race.Kind]string{
	race.Read: "read", race.Write: "write", race.Atomic | race.Read: "atomic read", race.Atomic | race.Write: "atomic write",
}

// accessed is Place with a note such as "write by thread 2".
func (w Writer) accessed(access race.Access) finding.Location {
	return w.Place(access, fmt.Sprintf("%s by thread %d", verbs[access.Kind], access.Thread))
}

// name returns an object as it appears in a sentence.
func (w Writer) name(object *memory.Object) string {
	var variable ir.Value
	switch object.Kind {
	case memory.Heap, memory.Runtime:
		return fmt.Sprintf("the memory allocated at line %d", w.locate(object.Origin).Line)
	case memory.Stack:
		variable = w.Program.Instr(object.Origin)
	default:
		variable = w.Program.Statics[object.Origin].Global
	}
	return quoted(variable)
}

func quoted(variable ir.Value) string {
	if name := source.Name(variable); name != "" {
		return "'" + name + "'"
	}
	return "a variable"
}

// Race describes two accesses to an address that nothing orders.
func (w Writer) Race(address uint64, earlier, later race.Access) finding.Finding {
	object, _ := w.Memory.Find(address)
	return finding.Finding{
		Kind: finding.DataRace, Message: "data race on " + w.name(object),
		Locations: []finding.Location{w.accessed(later), w.accessed(earlier)},
	}
}

// Uninitialized describes the read of an address that was never written.
func (w Writer) Uninitialized(access race.Access, address uint64) finding.Finding {
	object, _ := w.Memory.Find(address)
	return w.uninitialized(access, w.name(object))
}

// UninitializedVariable is Uninitialized for a variable in a register.
func (w Writer) UninitializedVariable(access race.Access) finding.Finding {
	return w.uninitialized(access, quoted(w.Program.Instr(access.Site).Address()))
}

func (w Writer) uninitialized(access race.Access, name string) finding.Finding {
	return finding.Finding{
		Kind: finding.Uninitialized, Message: name + " is read before it is given a value",
		Locations: []finding.Location{w.accessed(access)},
	}
}

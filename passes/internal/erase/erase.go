// Package erase removes dead instructions, and keeps what it can of the debug
// information that mentions them.
//
// A record that used an erased instruction is salvaged (salvage.go): the instruction is put into
// DWARF's words (recipe.go), and those are joined to the record's expression (expression.go).
package erase

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/ir"
)

// An Eraser erases instructions of one function.
type Eraser struct {
	layout *ir.Layout
	// readers has the debug records that each value in metadata is a part of.
	readers map[*ir.MDValue][]*ir.DebugRecord
	// rewrites counts how often each record has been salvaged.
	rewrites map[*ir.DebugRecord]int
	// orphans has the records of erased instructions, under the instruction that now follows them.
	orphans map[*ir.Instr]recordList
	// witnesses has, for each variable that was searched, a user that is no lifetime marker, or nil.
	witnesses map[ir.Value]*ir.Instr
}

// A recordList is joined to another in constant time. With slices, erasing a
// block from its end would copy all later records at each step.
type recordList struct{ first, last *recordRun }

// A recordRun is the records that stood before one erased instruction.
type recordRun struct {
	records []*ir.DebugRecord
	next    *recordRun
}

// New returns an Eraser for f.
func New(f *ir.Function) *Eraser {
	e := &Eraser{
		layout:    f.Module().Layout(),
		readers:   map[*ir.MDValue][]*ir.DebugRecord{},
		rewrites:  map[*ir.DebugRecord]int{},
		witnesses: map[ir.Value]*ir.Instr{},
	}
	for i := range f.Instrs() {
		for _, record := range i.Records {
			e.watch(record, locationsOf(record)...)
			if address := assignedAddress(record); address != nil {
				e.watch(record, address)
			}
		}
	}
	return e
}

// watch notes that a record must be salvaged if any of some values is erased.
func (e *Eraser) watch(record *ir.DebugRecord, values ...*ir.MDValue) {
	for _, md := range values {
		e.readers[md] = append(e.readers[md], record)
	}
}

// IsDead is [effect.IsDead], but does not search a variable's uses anew for each of its lifetime markers.
func (e *Eraser) IsDead(i *ir.Instr) bool {
	if !effect.IsIntrinsic(i, "lifetime") {
		return effect.IsDead(i)
	}
	variable := i.Arg(0)
	witness, isKnown := e.witnesses[variable]
	if !isKnown || witness != nil && !hasOperand(witness, variable) {
		witness = effect.RealUser(variable)
		e.witnesses[variable] = witness
	}
	return witness == nil
}

func hasOperand(i *ir.Instr, v ir.Value) bool {
	for _, operand := range i.Operands() {
		if operand == v {
			return true
		}
	}
	return false
}

// Erase removes an instruction that has no use and is no terminator. The debug
// records that stood before it are missing until [Eraser.Settle].
func (e *Eraser) Erase(i *ir.Instr) {
	for _, md := range i.InMetadata() {
		for _, record := range e.readers[md] {
			e.salvage(record, i)
		}
		delete(e.readers, md)
	}
	moved := e.orphans[i]
	delete(e.orphans, i)
	if len(i.Records) > 0 {
		run := &recordRun{records: i.Records}
		moved = moved.then(recordList{first: run, last: run})
		i.Records = nil
	}
	if moved.first != nil {
		if e.orphans == nil {
			e.orphans = map[*ir.Instr]recordList{}
		}
		e.orphans[i.Next()] = moved.then(e.orphans[i.Next()])
	}
	i.Erase()
}

// then returns l followed by more, and uses both up.
func (l recordList) then(more recordList) recordList {
	switch {
	case l.first == nil:
		return more
	case more.first == nil:
		return l
	}
	l.last.next = more.first
	return recordList{first: l.first, last: more.last}
}

// Settle puts the records of erased instructions back. It must be called
// before any instruction is moved, or erased in another way.
func (e *Eraser) Settle() {
	for i, list := range e.orphans {
		var records []*ir.DebugRecord
		for run := list.first; run != nil; run = run.next {
			records = append(records, run.records...)
		}
		i.Records = slices.Concat(records, i.Records)
	}
	e.orphans = nil
}

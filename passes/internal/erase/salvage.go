package erase

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// The limits of salvaging, past which a variable is given up. The first two are
// LLVM's. The last keeps a long chain of dead additions, whose constants fold and
// so never reach the others, from taking quadratic time.
const (
	maxLocations = 16
	maxElements  = 128
	maxRewrites  = 64
)

// Where a record has its parts.
const (
	locationArg          = 0
	expressionArg        = 2
	addressArg           = 4
	addressExpressionArg = 5
)

// locationsOf returns the values from which a record computes its variable.
func locationsOf(record *ir.DebugRecord) []*ir.MDValue {
	list := record.Args[locationArg : locationArg+1]
	if node, isNode := list[0].(*ir.MDNode); isNode && node.Kind == "DIArgList" {
		list = node.Operands
	}
	var values []*ir.MDValue
	for _, md := range list {
		if value, isValue := md.(*ir.MDValue); isValue {
			values = append(values, value)
		}
	}
	return values
}

// assignedAddress returns where a #dbg_assign says that its variable is stored, or nil.
func assignedAddress(record *ir.DebugRecord) *ir.MDValue {
	if record.Kind != ir.RecordAssign {
		return nil
	}
	address, _ := record.Args[addressArg].(*ir.MDValue)
	return address
}

// salvage makes a record compute a dead instruction's result from its operands.
func (e *Eraser) salvage(record *ir.DebugRecord, dead *ir.Instr) {
	if address := assignedAddress(record); address != nil && address.Value() == dead {
		e.salvageAddress(record, dead)
	}
	var values []ir.Value
	for _, md := range locationsOf(record) {
		values = append(values, md.Value())
	}
	if !slices.Contains(values, ir.Value(dead)) {
		return
	}
	e.rewrites[record]++
	isValue := record.Kind != ir.RecordDeclare
	formula := expressionOf(record.Args[expressionArg])
	var added []ir.Value
	for n, v := range values {
		if v != dead {
			continue
		}
		r := recipe{inputs: formula.countInputs()}
		if !r.describe(e.layout, dead) {
			e.giveUp(record, values)
			return
		}
		formula = formula.applying(r.steps, n, isValue)
		added = append(added, r.added...)
		values[n] = dead.Operand(0)
	}
	formula = formula.folded()
	isTooLarge := formula.size() > maxElements || len(added) > 0 && len(values)+len(added) > maxLocations
	if isTooLarge || e.rewrites[record] > maxRewrites || len(added) > 0 && !isValue {
		e.giveUp(record, values)
		return
	}
	record.Args[expressionArg] = formula.node()
	e.setLocations(record, append(values, added...))
}

// salvageAddress leaves an address that takes more than one value to become poison.
func (e *Eraser) salvageAddress(record *ir.DebugRecord, dead *ir.Instr) {
	var r recipe
	if !r.describe(e.layout, dead) || len(r.added) > 0 {
		return
	}
	address := ir.NewMDValue(dead.Operand(0))
	e.watch(record, address)
	record.Args[addressArg] = address
	formula := expressionOf(record.Args[addressExpressionArg])
	record.Args[addressExpressionArg] = formula.applying(r.steps, 0, false).folded().node()
}

// giveUp tells the debugger that the variable has no known value from here on.
func (e *Eraser) giveUp(record *ir.DebugRecord, values []ir.Value) {
	for n, v := range values {
		values[n] = ir.Poison(v.Type())
	}
	e.setLocations(record, values)
}

// setLocations makes new metadata, since other records may share the old.
func (e *Eraser) setLocations(record *ir.DebugRecord, values []ir.Value) {
	list := make([]ir.Metadata, len(values))
	for n, v := range values {
		md := ir.NewMDValue(v)
		if _, isInstr := v.(*ir.Instr); isInstr {
			e.watch(record, md)
		}
		list[n] = md
	}
	if _, wasSingle := record.Args[locationArg].(*ir.MDValue); wasSingle && len(list) == 1 {
		record.Args[locationArg] = list[0]
	} else {
		record.Args[locationArg] = &ir.MDNode{Kind: "DIArgList", Operands: list}
	}
}

// Package dse removes the stores that make no difference.
//
// A store is dead if, on every path, its bytes are overwritten or cease to exist before anything may read them
// (fate.go). One that is dead only in part is shortened, or takes in the store that overwrites it (partial.go). A store
// is redundant if memory holds its value already (redundant.go).
package dse

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is dse.
var Pass = pass.Pass{
	Name:        "dse",
	Description: "remove stores that nothing reads, or that store what memory holds already",
	Preserves:   analysis.ControlFlow,
	OnFunction:  run,
}

// An elimination is the pass at work on one function.
type elimination struct {
	*pass.Context
	f       *ir.Function
	dom     *cfg.DomTree
	alias   alias.Analysis
	eraser  *erase.Eraser
	changed bool
}

// A write is an instruction whose only effect is to write one location.
type write struct {
	*ir.Instr
	at alias.Location
}

func run(c *pass.Context, f *ir.Function) bool {
	e := elimination{Context: c, f: f, dom: c.Analyses.Dominators(f), alias: alias.New(f), eraser: erase.New(f)}
	var writes []*ir.Instr
	for _, b := range e.dom.Preorder() {
		for i := range b.Instrs() {
			if _, isWrite := asWrite(i); isWrite {
				writes = append(writes, i)
			}
		}
	}
	for _, i := range writes {
		e.removeIfRedundant(i)
	}
	// The last come first, since the loads that go with a dead store may be all that read an earlier one.
	for _, i := range slices.Backward(writes) {
		if i.Block() != nil {
			e.removeIfDead(i)
		}
	}
	if e.changed {
		for _, i := range writes {
			e.removeIfRedundant(i)
		}
	}
	e.eraser.Settle()
	return e.changed
}

// asWrite reports whether nothing would miss i if nothing read what it writes.
func asWrite(i *ir.Instr) (w write, isWrite bool) {
	switch {
	case i.Op == ir.OpStore:
		return write{Instr: i, at: alias.Of(i)}, effect.Access(i) == ir.WriteAccess
	case i.Op != ir.OpCall || i.HasUses() || effect.IsVolatile(i) || effect.IsIntrinsic(i, "lifetime", "invariant"):
		return w, false
	case effect.IsIntrinsic(i, "memcpy", "memmove", "memset"):
		return write{Instr: i, at: alias.OfArg(i, 0)}, true
	}
	// Any other call counts if it comes back, and writes through just one argument.
	elsewhere := effect.CallMemory(i).With(ir.ArgMem, ir.NoAccess).Any()
	if !effect.GoesOn(i) || elsewhere&ir.WriteAccess != 0 || len(i.Call.Bundles) > 0 || alias.Ended(i) != nil {
		return w, false
	}
	written := 0
	for n := range i.NumArgs() {
		if i.Arg(n).Type().Scalar().IsPointer() && effect.InputAccess(i, n)&ir.WriteAccess != 0 {
			w = write{Instr: i, at: alias.OfArg(i, n)}
			written++
		}
	}
	return w, written == 1 && w.at.Pointer.Type().IsPointer() && effect.Access(i)&ir.WriteAccess != 0
}

func (e *elimination) removeIfDead(i *ir.Instr) {
	w, isWrite := asWrite(i)
	if !isWrite || e.maySignal(w) {
		return
	}
	outcome := e.fateOf(w)
	switch {
	case outcome.isDead && outcome.killer != nil:
		e.remove(i, "nothing reads it before %s", blame.Name(e.Context, outcome.killer))
	case outcome.isDead:
		e.remove(i, "nothing reads it before its object ceases to exist")
	case !e.shorten(w, outcome.overwritten) && !e.absorb(w, outcome.overwritten):
		e.explain(w, outcome.reader)
	}
}

// maySignal reports whether a write is a call that may make an atomic store, which another thread may be waiting for
// though nothing here reads it. An atomic counts as reading too, and the C library and the intrinsics make none.
func (e *elimination) maySignal(w write) bool {
	if w.Call == nil || effect.Access(w.Instr) == ir.WriteAccess || effect.CallIs(w.Instr, ir.AttrNoCallback) {
		return false
	}
	object, isMadeHere := pointer.Object(w.at.Pointer).(*ir.Instr)
	return !isMadeHere || !alias.IsLocal(object) || e.alias.HasEscaped(object, w.Instr)
}

// explain says why a store stays though a later one of its block overwrites it, unless it is plain that it is read.
func (e *elimination) explain(w write, reader *ir.Instr) {
	if !e.Wants(pass.Missed) || reader == nil {
		return
	}
	if reader.Op == ir.OpLoad && e.alias.Alias(alias.Of(reader), w.at).Kind != alias.May {
		return
	}
	later := reader
	for n := 0; n < maxAccesses && later != nil && !e.kills(e.alias, later, w); n++ {
		later = later.Next()
	}
	if later == nil || later == reader || reader.Block() != w.Block() || !e.kills(e.alias, later, w) {
		return
	}
	why := blame.Name(e.Context, reader) + " may throw, and the caller would see it"
	if e.alias.Effect(reader, w.at)&ir.ReadAccess != 0 {
		why = blame.Conflict(e.Context, e.alias, reader, ir.ReadAccess, w.at)
	}
	e.Missedf(w.Range.Or(e.f.Range), reader, "'%s' stays, though %s ends it: %s",
		e.Quote(w.Instr), blame.Name(e.Context, later), why)
}

// remove erases a write, and what was computed only for it.
func (e *elimination) remove(i *ir.Instr, why string, args ...any) {
	if e.Wants(pass.Done) {
		e.Remarkf(i.Range.Or(e.f.Range), "'%s' is removed: %s", e.Quote(i), e.Sprintf(why, args...))
	}
	e.changed = true
	for pending := []*ir.Instr{i}; len(pending) > 0; {
		dead := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if dead.Block() == nil {
			continue
		}
		if isNeedless := dead == i || e.eraser.IsDead(dead) || isUnusedAllocation(dead); !isNeedless {
			continue
		}
		for _, operand := range dead.Operands() {
			if input, isInstr := operand.(*ir.Instr); isInstr {
				pending = append(pending, input)
			}
		}
		e.eraser.Erase(dead)
	}
}

func isUnusedAllocation(i *ir.Instr) bool {
	return i.Op == ir.OpCall && !i.HasUses() && alias.Initial(i, ir.I8) != nil
}

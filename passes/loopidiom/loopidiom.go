// Package loopidiom finds what a loop of one block does in a way that a library or a processor does better.
//
// It fills, copies and shifts arrays by memset, memcpy and memmove (block.go). It has strlen or an intrinsic count the
// iterations over the bytes of a string or the bits of a number (count.go). And it looks up eight rounds of a checksum
// in a table (checksum.go, linear.go). What is left of the loop is often for loop-deletion.
package loopidiom

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is loop-idiom.
var Pass = pass.Pass{
	Name:        "loop-idiom",
	Description: "replace a loop that fills, copies or counts by memset, memcpy, strlen and the like",
	Preserves:   analysis.ControlFlow,
	OnLoop:      run,
}

// maxSize is the most instructions of a loop that is examined, as each store is compared with all of them.
const maxSize = 64

// A finder is the pass at work on one loop.
type finder struct {
	*pass.Context
	loop      *loops.Loop
	induction *induction.Analysis
	alias     alias.Analysis
	// last computes the number of the last iteration, in 64 bits. It is set for a loop with effects.
	last func(*ir.Builder) ir.Value
}

func run(c *pass.Context, loop *loops.Loop) (changed bool) {
	f := loop.Header.Func()
	if len(loop.Blocks) > 1 || !loop.IsSimplified() || !runsThrough(loop.Header) {
		return false
	}
	fi := finder{Context: c, loop: loop, induction: induction.New(loop, c.Analyses.Dominators(f))}
	if cfgedit.FirstEffect(loop.Blocks) == nil {
		if len(fi.induction.Tests) == 0 {
			return fi.replaceCounting()
		}
		return fi.replaceChecksum()
	}
	fi.last = fi.findLast()
	if fi.last == nil || !mayCallLibrary(f) {
		return false
	}
	fi.alias = alias.New(f).Across(func(i *ir.Instr) bool { return !loop.IsInvariant(i) })
	if !fi.replaceWrites() {
		return false
	}
	// loop-deletion could not tell that a loop ends which a pointer has counted.
	isSpent := cfgedit.FirstEffect(loop.Blocks) == nil && fi.exit().First().Op != ir.OpPhi
	if isSpent && len(fi.induction.Tests) == 0 {
		fi.leaveAtOnce()
	}
	return true
}

// exit returns where the loop's conditional branch leaves to.
func (fi finder) exit() *ir.Block {
	branch := fi.loop.Header.Last()
	return cfgedit.Target(branch, cfgedit.Target(branch, true) != fi.loop.Header)
}

// leaveAtOnce makes the loop end in its first iteration, and changes no edge.
func (fi finder) leaveAtOnce() {
	branch := fi.loop.Header.Last()
	branch.SetOperand(0, ir.Bool(cfgedit.Target(branch, true) == fi.exit()))
}

// runsThrough reports whether a block is small, and sure to run to its end without a word to other threads.
func runsThrough(b *ir.Block) bool {
	size := 0
	for i := range b.Instrs() {
		size++
		isQuiet := i.Call == nil || effect.CallIs(i, ir.AttrNoSync) || effect.IsBlockAccess(i) && !effect.IsVolatile(i)
		maySynchronise := alias.Orders(i) || !isQuiet
		if size > maxSize || !effect.GoesOn(i) || maySynchronise || cfgedit.IsLandmark(i) {
			return false
		}
	}
	return true
}

// mayCallLibrary is false for a function that may itself be how memset or memcpy is done.
func mayCallLibrary(f *ir.Function) bool {
	for _, key := range []string{"no-builtins", "no-builtin-memset", "no-builtin-memcpy"} {
		if _, isSet := f.Attrs.Fn.Lookup(key); isSet {
			return false
		}
	}
	return f.Name() != "memset" && f.Name() != "memcpy" && f.Name() != "memmove"
}

// condition returns the comparison that decides the loop's branch, or nil, and the predicate under which it repeats.
func (fi finder) condition() (cmp *ir.Instr, pred ir.Predicate) {
	branch := fi.loop.Header.Last()
	if !cfgedit.IsConditional(branch) {
		return nil, 0
	}
	cmp = ir.MadeBy(branch.Operand(0), ir.OpICmp)
	switch {
	case cmp == nil:
		return nil, 0
	case cfgedit.Target(branch, true) == fi.loop.Header:
		return cmp, cmp.Pred
	}
	return cmp, known.Inverse(cmp.Pred)
}

// builderAt makes instructions for some source at the end of the preheader.
func (fi finder) builderAt(source diag.Range) *ir.Builder {
	return &ir.Builder{Point: ir.Before(fi.loop.Preheader().Last()), Range: source}
}

// addressIn computes where an address that walks in some steps is in an iteration, which is a number of 64 bits.
func (fi finder) addressIn(b *ir.Builder, address ir.Value, step int64, iteration ir.Value) ir.Value {
	first := fi.induction.BuildFirst(b, address)
	return b.GEP(ir.I8, first, b.Binary(ir.OpMul, iteration, ir.Int(ir.I64, step)))
}

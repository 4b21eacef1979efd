// Package looploadelim carries a stored value into the next iteration, in place of loading it there:
//
//	for (i = 1; i < n; i++) a[i] = a[i - 1] + b[i];   becomes   x = a[0]; for (i = 1; i < n; i++) a[i] = x += b[i];
//
// That hides no race. Nothing orders other threads between the store and the load, so what races with one races with
// the other, and the first iteration's load stays.
package looploadelim

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/induction"
	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/analysis/subscript"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/blame"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is loop-load-elim.
var Pass = pass.Pass{
	Name:        "loop-load-elim",
	Description: "keep a stored value for the next iteration of a loop, which would load it",
	OnFunction:  run,
}

// maxAccesses bounds the loads of a loop that are tried, and the writers that each is compared with.
const maxAccesses = 32

// A relay is a load that reads what a store wrote in the iteration before.
type relay struct {
	loop        *loops.Loop
	load, store *ir.Instr
}

// A finder looks for the relays of one loop.
type finder struct {
	*pass.Context
	loop      *loops.Loop
	dom       *cfg.DomTree
	induction *induction.Analysis
	writers   []*ir.Instr
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	if len(f.Blocks) == 1 {
		return false
	}
	// All are found first, since a new preheader outdates the analyses.
	var relays []relay
	for _, loop := range c.Analyses.Loops(f).InnerFirst() {
		if len(loop.Children) == 0 {
			fi := finder{Context: c, loop: loop, dom: c.Analyses.Dominators(f)}
			relays = append(relays, fi.find()...)
		}
	}
	for _, r := range relays {
		r.forward(c)
	}
	return len(relays) > 0
}

func (fi *finder) find() (found []relay) {
	if !fi.listWriters() {
		return nil
	}
	loads := fi.suspects()
	if len(loads) == 0 {
		return nil
	}
	fi.induction = induction.New(fi.loop, nil)
	if fi.induction == nil || !cfgedit.CanSplit(fi.loop.Header, fi.loop.OnlyEntry()) {
		return nil
	}
	for _, load := range loads {
		if store := fi.sourceOf(load); store != nil {
			found = append(found, relay{loop: fi.loop, load: load, store: store})
		}
	}
	return found
}

// listWriters reports whether the loop is of use. In a simd loop, such a load is a race that check must see.
func (fi *finder) listWriters() bool {
	for _, b := range fi.loop.Blocks {
		for i := range b.Instrs() {
			if cfgedit.IsLandmark(i) || len(fi.writers) > maxAccesses {
				return false
			}
			if effect.Access(i)&ir.WriteAccess != 0 {
				fi.writers = append(fi.writers, i)
			}
		}
	}
	return len(fi.writers) > 0 && !fi.loop.Header.FirstNonPhi().Op.IsPad()
}

// suspects returns the loads that the first iteration is sure to make, from an object that the loop stores to.
func (fi *finder) suspects() (loads []*ir.Instr) {
	for i := range fi.loop.Header.Instrs() {
		if !effect.GoesOn(i) || len(loads) == maxAccesses {
			break
		}
		if i.Op != ir.OpLoad || !effect.IsPlain(i) || subscript.IsBehind(i.Address()) {
			continue
		}
		if slices.ContainsFunc(fi.writers, func(writer *ir.Instr) bool { return mayFeed(writer, i) }) {
			loads = append(loads, i)
		}
	}
	return loads
}

// mayFeed is a quick test of whether a writer may be the source of a load.
func mayFeed(writer, load *ir.Instr) bool {
	return writer.Op == ir.OpStore && effect.IsPlain(writer) && writer.AccessType() == load.Type() &&
		writer.Address() != load.Address() && pointer.Base(writer.Address()) == pointer.Base(load.Address())
}

// sourceOf returns the store whose value a load reads in every iteration but the first, or nil.
func (fi *finder) sourceOf(load *ir.Instr) *ir.Instr {
	walk, isWalk := fi.induction.Walk(load.Address())
	size := alias.Of(load).Size
	if !isWalk || size <= 0 || size > walk.Stride() {
		return nil
	}
	n := slices.IndexFunc(fi.writers, func(writer *ir.Instr) bool {
		distance, isKnown := fi.distance(walk, writer)
		return isKnown && distance == walk.Step && mayFeed(writer, load)
	})
	if n < 0 {
		return nil
	}
	store := fi.writers[n]
	at := load.Range.Or(cfgedit.Place(fi.loop.Header))
	if !fi.dom.Dominates(store.Block(), fi.loop.OnlyLatch()) {
		fi.Missedf(at, store, "'%s' stays: %s, whose value it reads an iteration later, is not made in every one",
			fi.Quote(load), blame.Name(fi.Context, store))
		return nil
	}
	aliases := alias.New(load.Func()).Across(func(i *ir.Instr) bool { return !fi.loop.IsInvariant(i) })
	array := alias.Location{Pointer: walk.Base, Size: alias.Anywhere, Access: load}
	for _, writer := range fi.writers {
		if writer != store && aliases.Effect(writer, array)&ir.WriteAccess != 0 && !fi.passesBy(writer, walk, size) {
			fi.Missedf(at, writer, "'%s' stays, though it reads what the last iteration stored: %s",
				fi.Quote(load), blame.Conflict(fi.Context, aliases, writer, ir.WriteAccess, array))
			return nil
		}
	}
	return store
}

// distance returns how many bytes above a walk a plain store writes.
func (fi *finder) distance(walk induction.Walk, writer *ir.Instr) (bytes int64, isKnown bool) {
	if writer.Op != ir.OpStore || !effect.IsPlain(writer) {
		return 0, false
	}
	written, isWalk := fi.induction.Walk(writer.Address())
	bytes, isKnown = walk.DistanceTo(written)
	return bytes, isWalk && isKnown
}

// passesBy reports whether a writer misses the bytes of a load, both in the load's iteration and in the one before.
func (fi *finder) passesBy(writer *ir.Instr, walk induction.Walk, size int64) bool {
	distance, isKnown := fi.distance(walk, writer)
	if !isKnown {
		return false
	}
	written := alias.Of(writer).Size
	misses := func(start int64) bool { return start >= size || start+written <= 0 }
	return written > 0 && misses(distance) && misses(distance-walk.Step)
}

// forward makes the first iteration's load before the loop, and a phi of the others.
func (r relay) forward(c *pass.Context) {
	header := r.loop.Header
	c.Remarkf(r.load.Range.Or(cfgedit.Place(header)), "'%s' is made once, before the loop at %s: after that it would "+
		"read what %s wrote in the iteration before", c.Quote(r.load), header, blame.Name(c, r.store))
	preheader := r.loop.Preheader()
	if preheader == nil {
		preheader = cfgedit.Split(header, cfgedit.Suffixed(header.Name(), ".preheader"), r.loop.OnlyEntry())
	}
	b := &ir.Builder{Point: ir.Before(preheader.Last()), Range: r.load.Range}
	address := r.load.Address()
	first := r.load.Clone().Named("load_initial")
	first.SetOperand(0, induction.New(r.loop, nil).BuildFirst(b, address))
	b.Insert(first)

	b.Point = ir.Before(header.First())
	carried := b.Phi(r.load.Type()).Named("store_forwarded")
	carried.AddOperands(first, preheader, r.store.Operand(0), r.loop.OnlyLatch())
	r.load.ReplaceWith(carried)
	erase.Unused(address)
}

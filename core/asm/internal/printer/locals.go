package printer

import (
	"slices"
	"strconv"

	"github.com/heddle-ir/heddle/core/ir"
)

// locals holds what the parameters, blocks and instructions of one function are called.
type locals struct {
	fn *ir.Function
	// The numbers of the unnamed ones, by ID.
	values, blocks []int32
	next           int32

	taken   map[string]struct{}
	repeats []namedValue
	renamed map[ir.Value]string
}

type namedValue interface {
	ir.Value
	Name() string
}

const noSlot = -1

// smallTable is the size up to which clearing a table beats making another.
const smallTable = 512

// number names the locals of f, reusing l's tables.
func (l *locals) number(f *ir.Function) {
	l.fn, l.next, l.repeats, l.renamed = f, 0, l.repeats[:0], nil
	l.values = slices.Grow(l.values[:0], f.NumValueIDs())[:f.NumValueIDs()]
	l.blocks = slices.Grow(l.blocks[:0], f.NumBlockIDs())[:f.NumBlockIDs()]
	if l.taken == nil || len(l.taken) > smallTable {
		l.taken = map[string]struct{}{}
	}
	clear(l.taken)

	for n, param := range f.Params {
		l.values[n] = l.add(param, param.Name())
	}
	for _, b := range f.Blocks {
		l.blocks[b.ID()] = l.add(b, b.Name())
		for i := b.First(); i != nil; i = i.Next() {
			if l.values[i.ID()] = noSlot; i.Type() != ir.Void {
				l.values[i.ID()] = l.add(i, i.Name())
			}
		}
	}
	l.renameRepeats()
}

func (l *locals) add(v namedValue, name string) int32 {
	if name == "" {
		l.next++
		return l.next - 1
	}
	if !l.take(name) {
		l.repeats = append(l.repeats, v)
	}
	return noSlot
}

// take claims a name, and reports whether it was free.
func (l *locals) take(name string) bool {
	before := len(l.taken)
	l.taken[name] = struct{}{}
	return len(l.taken) > before
}

// renameRepeats runs last, so that a suffix never takes a name that a later value has.
func (l *locals) renameRepeats() {
	if len(l.repeats) > 0 {
		l.renamed = make(map[ir.Value]string, len(l.repeats))
	}
	suffix := 0
	for _, v := range l.repeats {
		name := v.Name()
		for !l.take(name) {
			suffix++
			name = v.Name() + strconv.Itoa(suffix)
		}
		l.renamed[v] = name
	}
}

// of returns the name of a local or, if that is empty, its number.
func (l *locals) of(v ir.Value, name string, slots []int32, id int) (string, int32) {
	if name == "" && id < len(slots) {
		return "", slots[id]
	}
	if l.renamed != nil && l.renamed[v] != "" {
		name = l.renamed[v]
	}
	return name, noSlot
}

func (l *locals) ofBlock(b *ir.Block) (string, int32) { return l.of(b, b.Name(), l.blocks, b.ID()) }

// localsOf returns the names in any function. Only a blockaddress, or a
// message, needs those of one that is not being printed.
func (p *Printer) localsOf(f *ir.Function) *locals {
	if f == p.locals.fn && f != nil {
		return &p.locals
	}
	if p.otherLocals == nil {
		p.otherLocals = map[*ir.Function]*locals{nil: {}}
	}
	l := p.otherLocals[f]
	if l == nil {
		l = &locals{}
		l.number(f)
		p.otherLocals[f] = l
	}
	return l
}

func (p *Printer) local(name string, slot int32) {
	switch {
	case name != "":
		p.name('%', name)
	case slot == noSlot:
		p.text("<badref>")
	default:
		p.char('%')
		p.number(uint64(slot))
	}
}

func (p *Printer) global(g ir.Global) {
	if name := g.Name(); name != "" {
		p.name('@', name)
		return
	}
	if p.globalSlots == nil {
		p.globalSlots = map[ir.Global]int{}
		for other := range p.module.Globals() {
			if other.Name() == "" {
				p.globalSlots[other] = len(p.globalSlots)
			}
		}
	}
	if slot, ok := p.globalSlots[g]; ok {
		p.char('@')
		p.number(uint64(slot))
	} else {
		p.text("<badref>")
	}
}

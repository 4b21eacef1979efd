package x64

import (
	"cmp"
	"math"
	"slices"
)

// Registers are given out by priority, as in Chow and Hennessy, "The priority-based coloring approach to register
// allocation", 1990, but no web is split: package tier already keeps out of a loop the locals that it does not use.
// A web that gets no register lives in a slot, which most instructions can read in place.
//
// No register outlasts a call. The call saves and restores those
// that are live, so a rare one costs the usual path nothing.

// These hold values. The integer ones are also where the parameters after the first are passed, in order.
var (
	integerRegisters = []register{rbx, rbp, r8, r9, r10, r11, r12, r13, r14, rsi, rdi, rcx}
	floatRegisters   = []register{
		xmm0, xmm0 + 1, xmm0 + 2, xmm0 + 3, xmm0 + 4, xmm0 + 5, xmm0 + 6, xmm0 + 7,
		xmm0 + 8, xmm0 + 9, xmm0 + 10, xmm0 + 11, xmm0 + 12, xmm0 + 13, xmm0 + 14,
	}
)

// These hold nothing from one value's instructions to the next, but for the address of the memory.
const (
	scratch, addressScratch, floatScratch = rax, rdx, xmm0 + 15
	memoryBase                            = r15
)

func parameterRegister(index int) register { return integerRegisters[index-1] }

// An allocation says when each register and each slot is in use.
type allocation struct {
	registers [registerCount]timetable
	slots     []timetable
}

func (f *function) allocate() *allocation {
	webs := f.findWebs()
	f.coalesce()
	webs = slices.DeleteFunc(webs, func(w *web) bool { return w.merged != nil })
	f.chargeForCalls(webs)
	density := map[*web]float64{}
	for _, w := range webs {
		length := 0
		for _, s := range w.spans {
			length += s.to - s.from
		}
		density[w] = w.weight / float64(length)
	}
	slices.SortStableFunc(webs, func(a, b *web) int { return cmp.Compare(density[b], density[a]) })
	a := &allocation{}
	for _, w := range webs {
		a.house(w)
	}
	return a
}

// coalesce joins the webs between which there would be moves, in the busiest blocks first.
func (f *function) coalesce() {
	blocks := slices.Clone(f.blocks)
	slices.SortStableFunc(blocks, func(a, b *block) int { return cmp.Compare(b.weight, a.weight) })
	for _, b := range blocks {
		b.eachPhiMove(func(phi, arg *value) {
			if !arg.isConstant() {
				join(phi.web, arg.web)
			}
		})
		for _, v := range b.values {
			v.stateWishes()
		}
	}
	for _, param := range f.blocks[0].phis {
		param.want(parameterRegister(int(param.number)))
	}
}

// eachPhiMove visits the phis of the block that b jumps to, with their arguments from b.
func (b *block) eachPhiMove(visit func(phi, arg *value)) {
	if len(b.succs) != 1 || len(b.succs[0].phis) == 0 {
		return
	}
	edge := slices.Index(b.succs[0].preds, b)
	for _, phi := range b.succs[0].phis {
		visit(phi, phi.args[edge])
	}
}

// stateWishes notes which registers would spare v's instruction a move.
func (v *value) stateWishes() {
	isInPlace := v.op >= opAdd && v.op <= opRotr && v.args[0].web != nil // It overwrites its first operand.
	switch {
	case v.op == opCall:
		for i, arg := range v.args {
			if !arg.isConstant() {
				arg.want(parameterRegister(i))
			}
		}
	case isInPlace && v.op <= opSub && v.args[1].isConstant():
		join(v.web, v.args[0].web) // It is a counter.
	case isInPlace:
		befriend(v.web, v.args[0].web)
	}
}

func (v *value) want(r register) {
	w := v.web.whole()
	w.wanted = append(w.wanted, r)
}

// chargeForCalls takes from the weight of each web what it would cost to save and restore its register.
func (f *function) chargeForCalls(webs []*web) {
	// before has, by position, the weight of all earlier calls.
	before := make([]float64, f.positions+1)
	for _, b := range f.blocks {
		for _, v := range b.values {
			if v.op == opCall {
				before[v.position+1] = b.weight
			}
		}
	}
	for i := range f.positions {
		before[i+1] += before[i]
	}
	for _, w := range webs {
		for _, s := range w.spans {
			w.weight -= before[s.to-1] - before[s.from]
		}
	}
}

// house gives a web its home.
func (a *allocation) house(w *web) {
	for _, r := range w.candidates() {
		if w.weight > 0 && a.registers[r].isFreeFor(w) {
			a.registers[r].book(w)
			w.home = direct(r)
			return
		}
	}
	slot := slices.IndexFunc(a.slots, func(t timetable) bool { return t.isFreeFor(w) })
	if slot < 0 {
		slot = len(a.slots)
		a.slots = append(a.slots, nil)
	}
	a.slots[slot].book(w)
	w.home = inFrame(slot)
}

// candidates returns the registers that a web could have, the best first.
func (w *web) candidates() (registers []register) {
	for _, friend := range w.friends {
		if home := friend.whole().home; home.kind == inRegister {
			registers = append(registers, home.base)
		}
	}
	if w.isFloat {
		return append(registers, floatRegisters...)
	}
	return slices.Concat(registers, w.wanted, integerRegisters)
}

// A timetable has a bit for each position.
type timetable []uint64

func (t timetable) has(position int) bool {
	return position/64 < len(t) && t[position/64]>>(position%64)&1 != 0
}

// words yields the index of each word of a timetable that a web touches, with its bits there.
func (w *web) words(yield func(int, uint64) bool) {
	for _, s := range w.spans {
		for index := s.from / 64; 64*index < s.to; index++ {
			bits := uint64(math.MaxUint64) << max(s.from-64*index, 0)
			bits &= math.MaxUint64 >> max(64*(index+1)-s.to, 0)
			if !yield(index, bits) {
				return
			}
		}
	}
}

func (t timetable) isFreeFor(w *web) bool {
	for index, bits := range w.words {
		if index < len(t) && t[index]&bits != 0 {
			return false
		}
	}
	return true
}

func (t *timetable) book(w *web) {
	for index, bits := range w.words {
		for index >= len(*t) {
			*t = append(*t, 0)
		}
		(*t)[index] |= bits
	}
}

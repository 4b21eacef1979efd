package libomp

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/sim/internal/guest"
	"github.com/heddle-ir/heddle/core/sim/internal/hb"
)

// The kinds of dependence, by their flags. In is 1 and inoutset is 8.
const (
	dependOut   = 3
	dependMutex = 4
	dependAll   = 0x80
)

type dependence struct {
	address, kind uint64
}

// readDependences reads the two lists of kmp_depend_info that start at an
// argument. The result has each address once, in order.
func readDependences(t guest.Thread, a guest.Args, first int) (list []dependence) {
	const infoSize, flagsField, outFlag = 24, 16, 2
	for _, argument := range []int{first, first + 2} {
		for i := range uint64(max(a.Int(argument), 0)) {
			info := a.Word(argument+1) + i*infoSize
			d := dependence{t.Load(info, 8), t.Load(info+flagsField, 1)}
			if d.kind&dependAll != 0 {
				return []dependence{{kind: dependAll}}
			} else if d.kind&outFlag != 0 {
				d.kind = dependOut
			}
			list = append(list, d)
		}
	}
	slices.SortFunc(list, func(x, y dependence) int { return cmp.Compare(x.address, y.address) })
	merged := list[:0]
	for _, d := range list {
		if last := len(merged) - 1; last < 0 || merged[last].address != d.address {
			merged = append(merged, d)
		} else if merged[last].kind != d.kind {
			merged[last].kind = dependOut
		}
	}
	return merged
}

// A phase is consecutive sibling tasks that name one address in the same way,
// and so need no order among themselves. Each waits for the whole phase before.
type phase struct {
	kind       uint64
	incomplete int
	completed  hb.Clock
	successors []*task
	// exclusion is for a phase of mutexinoutset.
	exclusion *guest.Mutex
}

// dependences has the last two phases of each address that a task's children have named.
type dependences struct {
	index     map[uint64]int
	addresses []struct{ previous, current *phase }
	// all is the phase of the last task that named omp_all_memory.
	all *phase
}

// dependent is a task's place among phases.
type dependent struct {
	after, within []*phase
	// blockers counts the phases that it is still waiting for.
	blockers int
}

func (d *dependences) add(t guest.Thread, task *task, list []dependence) {
	t.Hold(dependenceCost.Times(len(list)))
	for _, item := range list {
		if item.kind == dependAll {
			d.addAll(t, task)
			continue
		}
		slot := d.slot(t, item.address)
		phases := &d.addresses[slot]
		if phases.current == nil || phases.current.kind != item.kind || item.kind == dependOut {
			phases.previous, phases.current = cmp.Or(phases.current, d.all), &phase{kind: item.kind}
			if item.kind == dependMutex {
				phases.current.exclusion = &guest.Mutex{Key: t.NewKey(), Name: "a mutexinoutset dependence"}
			}
		}
		task.follow(phases.previous)
		task.join(phases.current)
	}
}

func (d *dependences) slot(t guest.Thread, address uint64) int {
	slot, known := d.index[address]
	if !known {
		t.Hold(addressCost)
		if d.index == nil {
			d.index = map[uint64]int{}
		}
		slot, d.addresses = len(d.addresses), append(d.addresses, struct{ previous, current *phase }{})
		d.index[address] = slot
	}
	return slot
}

func (d *dependences) addAll(t guest.Thread, task *task) {
	task.follow(d.all)
	for _, phases := range d.addresses {
		task.follow(phases.current)
	}
	d.forget(t)
	d.all = &phase{}
	task.join(d.all)
}

// forget is for when no later task can depend on those so far.
func (d *dependences) forget(t guest.Thread) {
	t.LetGo(addressCost.Times(len(d.addresses)))
	*d = dependences{}
}

func (t *task) follow(p *phase) {
	if p == nil {
		return
	}
	if t.after = append(t.after, p); p.incomplete > 0 {
		t.blockers++
		p.successors = append(p.successors, t)
	}
}

func (t *task) join(p *phase) {
	p.incomplete++
	t.within = append(t.within, p)
}

// enter orders a task after its predecessors, and takes the locks of its phases.
func (d *dependent) enter(t guest.Thread, then func()) {
	for _, p := range d.after {
		t.Acquire(&p.completed)
	}
	eachExclusion(t, d.within, (*guest.Mutex).Lock, then)
}

func (d *dependent) leave(t guest.Thread, then func()) {
	eachExclusion(t, d.within, (*guest.Mutex).Unlock, then)
}

func eachExclusion(t guest.Thread, phases []*phase, do func(*guest.Mutex, guest.Thread, func()), then func()) {
	for i, p := range phases {
		if p.exclusion != nil {
			do(p.exclusion, t, func() { eachExclusion(t, phases[i+1:], do, then) })
			return
		}
	}
	then()
}

// unblockSuccessors follows the completion of a task.
func (d *dependent) unblockSuccessors(ready func(*task)) {
	for _, p := range d.within {
		if p.incomplete--; p.incomplete > 0 {
			continue
		}
		for _, successor := range p.successors {
			if successor.blockers--; successor.blockers == 0 {
				ready(successor)
			}
		}
		p.successors = nil
	}
	d.after, d.within = nil, nil
}

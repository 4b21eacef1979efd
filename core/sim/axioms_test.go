package sim

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"
)

// This file is RC11 as the paper states it, checked on every candidate execution.

// An action is a statement of a random program: a load, a store, an exchange,
// a compare-exchange of 0, or a fence.
type action struct {
	thread    int
	op, order string
	location  string
	value     int
}

// A relation has a bit for each successor of each event.
type relation [16]uint16

func relate(count int, holds func(a, b int) bool) (r relation) {
	for a := range count {
		for b := range count {
			if holds(a, b) {
				r[a] |= 1 << b
			}
		}
	}
	return r
}

func (r relation) or(others ...relation) relation {
	for _, other := range others {
		for a := range r {
			r[a] |= other[a]
		}
	}
	return r
}

func (r relation) and(other relation) relation {
	for a := range r {
		r[a] &= other[a]
	}
	return r
}

// then is the paper's ";".
func (r relation) then(others ...relation) relation {
	for _, other := range others {
		var joined relation
		for a, successors := range r {
			for ; successors != 0; successors &= successors - 1 {
				joined[a] |= other[bits.TrailingZeros16(successors)]
			}
		}
		r = joined
	}
	return r
}

// closure is the transitive one.
func (r relation) closure() relation {
	for {
		longer := r.or(r.then(r))
		if longer == r {
			return r
		}
		r = longer
	}
}

var identity = relate(len(relation{}), func(a, b int) bool { return a == b })

func (r relation) maybe() relation     { return r.or(identity) }
func (r relation) isIrreflexive() bool { return r.and(identity) == relation{} }
func (r relation) isAcyclic() bool     { return r.closure().isIrreflexive() }

// A candidate gives each action the one that it reads, or -1 for the initial
// value, and each that writes a rank in coherence.
type candidate struct {
	actions    []action
	from, rank []int
}

func (c *candidate) reads(a int) bool {
	return c.actions[a].op != "store" && c.actions[a].op != "fence"
}

// writes follows from the values, which are all different and not 0.
func (c *candidate) writes(a int) bool {
	op := c.actions[a].op
	return op == "store" || op == "exchange" || op == "cas" && c.from[a] < 0
}

func (c *candidate) rankRead(a int) int {
	if c.from[a] < 0 {
		return -1
	}
	return c.rank[c.from[a]]
}

func (c *candidate) isConsistent() (underRC11, underSC bool) {
	n := len(c.actions)
	set := func(holds func(a int) bool) (r relation) {
		for a := range n {
			if holds(a) {
				r[a] = 1 << a
			}
		}
		return r
	}
	// A compare-exchange that fails is relaxed.
	ordered := func(orders ...string) relation {
		return set(func(a int) bool {
			return slices.Contains(orders, c.actions[a].order) && (c.actions[a].op != "cas" || c.writes(a))
		})
	}
	isFence := func(a int) bool { return c.actions[a].op == "fence" }
	isSamePlace := func(a, b int) bool {
		return c.actions[a].location == c.actions[b].location && !isFence(a) && !isFence(b)
	}
	reads, writes, fences := set(c.reads), set(c.writes), set(isFence)
	loc := relate(n, isSamePlace)
	sb := relate(n, func(a, b int) bool { return a < b && c.actions[a].thread == c.actions[b].thread })
	rf := relate(n, func(a, b int) bool { return c.from[b] == a }).then(reads)
	mo := writes.then(relate(n, func(a, b int) bool { return c.rank[a] < c.rank[b] }), writes).and(loc)
	rb := reads.then(relate(n, func(a, b int) bool { return a != b && c.rankRead(a) < c.rank[b] }), writes).and(loc)
	eco := rf.or(mo, rb).closure()
	underSC = sb.or(eco).isAcyclic()

	rs := writes.then(sb.and(loc).maybe(), writes, rf.then(writes).closure().maybe())
	releases := ordered("release", "acq_rel", "seq_cst")
	acquires := ordered("acquire", "acq_rel", "seq_cst")
	sw := releases.then(fences.then(sb).maybe(), rs, rf, sb.then(fences).maybe(), acquires)
	hb := sb.or(sw).closure()
	isCoherent := hb.then(eco.maybe()).isIrreflexive() && eco.isIrreflexive()
	if !isCoherent {
		return false, underSC
	}

	sc := ordered("seq_cst")
	scFences := sc.and(fences)
	sbElsewhere := sb.and(relate(n, func(a, b int) bool { return !isSamePlace(a, b) }))
	scb := sb.or(sbElsewhere.then(hb, sbElsewhere), hb.and(loc), mo, rb)
	pscBase := sc.or(scFences.then(hb.maybe())).then(scb, sc.or(hb.maybe().then(scFences)))
	pscFences := scFences.then(hb.or(hb.then(eco, hb)), scFences)
	return pscBase.or(pscFences).isAcyclic() && sb.or(rf).isAcyclic(), underSC
}

// state is the line that the program prints.
func (c *candidate) state() string {
	var fields []string
	for a, act := range c.actions {
		if c.reads(a) && act.op != "cas" {
			value := 0
			if c.from[a] >= 0 {
				value = c.actions[c.from[a]].value
			}
			fields = append(fields, fmt.Sprintf("%d:r%d=%d;", act.thread, a, value))
		}
	}
	for _, location := range []string{"x", "y"} {
		value, best := 0, -1
		for a, act := range c.actions {
			if act.location == location && c.writes(a) && c.rank[a] > best {
				value, best = act.value, c.rank[a]
			}
		}
		fields = append(fields, fmt.Sprintf("[%s]=%d;", location, value))
	}
	return strings.Join(fields, " ") + "\n"
}

// bruteForce counts the executions of a program that print each line, under each model.
func bruteForce(actions []action) (rc11, sc map[string]int) {
	rc11, sc = map[string]int{}, map[string]int{}
	c := &candidate{actions, make([]int, len(actions)), make([]int, len(actions))}
	c.chooseSources(0, func() {
		c.chooseRanks(0, func() {
			underRC11, underSC := c.isConsistent()
			if underRC11 {
				rc11[c.state()]++
			}
			if underSC {
				sc[c.state()]++
			}
		})
	})
	return rc11, sc
}

// mayRead reports whether an action reads, and another has a value to write to the same location.
func (c *candidate) mayRead(a, from int) bool {
	source := c.actions[from]
	return c.reads(a) && from != a && source.location == c.actions[a].location && source.value != 0
}

// chooseSources visits each way to choose what the actions from one on read.
func (c *candidate) chooseSources(a int, visit func()) {
	if a == len(c.actions) {
		if !slices.ContainsFunc(c.from, func(from int) bool { return from >= 0 && !c.writes(from) }) {
			visit()
		}
		return
	}
	for from := -1; from < len(c.actions); from++ {
		if from < 0 || c.mayRead(a, from) {
			c.from[a] = from
			c.chooseSources(a+1, visit)
		}
	}
}

// chooseRanks visits each way to rank the writes among the actions from one on.
func (c *candidate) chooseRanks(a int, visit func()) {
	switch {
	case a == len(c.actions):
		visit()
		return
	case !c.writes(a):
		c.chooseRanks(a+1, visit)
		return
	}
	var taken []int
	count := 0
	for b := range c.actions {
		if c.writes(b) && c.actions[b].location == c.actions[a].location {
			count++
			if b < a {
				taken = append(taken, c.rank[b])
			}
		}
	}
	for rank := range count {
		if !slices.Contains(taken, rank) {
			c.rank[a] = rank
			c.chooseRanks(a+1, visit)
		}
	}
}

package sim

import (
	"fmt"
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

func (r relation) then(others ...relation) relation {
	for _, other := range others {
		var joined relation
		for a := range r {
			for b := range other {
				joined[a] |= other[b] * (r[a] >> b & 1)
			}
		}
		r = joined
	}
	return r
}

func (r relation) closure() relation {
	for longer := r.or(r.then(r)); longer != r; longer = r.or(r.then(r)) {
		r = longer
	}
	return r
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
	set := func(holds func(a int) bool) relation {
		return relate(n, func(a, b int) bool { return a == b && holds(a) })
	}
	ordered := func(orders ...string) relation {
		return set(func(a int) bool {
			return slices.Contains(orders, c.actions[a].order) && (c.actions[a].op != "cas" || c.writes(a))
		})
	}
	isSamePlace := func(a, b int) bool {
		return c.actions[a].location == c.actions[b].location && c.actions[a].op != "fence" && c.actions[b].op != "fence"
	}
	reads, writes, fences := set(c.reads), set(c.writes), set(func(a int) bool { return c.actions[a].op == "fence" })
	loc, elsewhere := relate(n, isSamePlace), relate(n, func(a, b int) bool { return !isSamePlace(a, b) })
	sb := relate(n, func(a, b int) bool { return a < b && c.actions[a].thread == c.actions[b].thread })
	rf := relate(n, func(a, b int) bool { return c.reads(b) && c.from[b] == a })
	mo := writes.then(relate(n, func(a, b int) bool { return c.rank[a] < c.rank[b] }), writes).and(loc)
	rb := reads.then(relate(n, func(a, b int) bool { return a != b && c.rankRead(a) < c.rank[b] }), writes).and(loc)
	eco := rf.or(mo, rb).closure()

	rs := writes.then(sb.and(loc).maybe(), writes, rf.then(writes).closure().maybe())
	sw := ordered("release", "acq_rel", "seq_cst").then(fences.then(sb).maybe(), rs, rf, sb.then(fences).maybe(), ordered("acquire", "acq_rel", "seq_cst"))
	hb := sb.or(sw).closure()

	sc := ordered("seq_cst")
	scFences, sbElsewhere := sc.and(fences), sb.and(elsewhere)
	scb := sb.or(sbElsewhere.then(hb, sbElsewhere), hb.and(loc), mo, rb)
	psc := sc.or(scFences.then(hb.maybe())).then(scb, sc.or(hb.maybe().then(scFences))).or(scFences.then(hb.or(hb.then(eco, hb)), scFences))

	isCoherent := hb.then(eco.maybe()).isIrreflexive() && eco.isIrreflexive()
	return isCoherent && psc.isAcyclic() && sb.or(rf).isAcyclic(), sb.or(eco).isAcyclic()
}

// state is the line that the program prints.
func (c *candidate) state() string {
	var fields []string
	for a, act := range c.actions {
		if value := 0; c.reads(a) && act.op != "cas" {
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

func (c *candidate) chooseSources(a int, visit func()) {
	if a == len(c.actions) {
		if !slices.ContainsFunc(c.from, func(from int) bool { return from >= 0 && !c.writes(from) }) {
			visit()
		}
		return
	}
	for from := -1; from < len(c.actions); from++ {
		if from < 0 || c.reads(a) && from != a && c.actions[from].location == c.actions[a].location && c.actions[from].value != 0 {
			c.from[a] = from
			c.chooseSources(a+1, visit)
		}
	}
}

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
			if count++; b < a {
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

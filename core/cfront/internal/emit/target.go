package emit

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/omp"
)

func (e *emitter) target(leaf *openmp.Leaf, body func()) {
	e.chooseDevice(leaf)
	t := omp.Target{
		Depend:  e.dependences(leaf),
		Sharing: e.sharing(leaf),
		NoWait:  leaf.Clauses.Has(openmp.ClauseNoWait),
	}
	if len(e.Leaves) == 1 || e.Leaves[1].Kind != openmp.Teams { // Otherwise the teams leaf sets the limit.
		t.ThreadLimit = e.number(leaf, openmp.ClauseThreadLimit)
	}
	e.b.Target(t, body)
}

func (e *emitter) targetData(leaf *openmp.Leaf, body func()) {
	e.chooseDevice(leaf)
	body()
}

// transfer builds target update, enter data or exit data.
func (e *emitter) transfer(leaf *openmp.Leaf, _ func()) {
	e.chooseDevice(leaf)
	e.b.TargetData(e.dependences(leaf), leaf.Clauses.Has(openmp.ClauseNoWait))
}

// chooseDevice evaluates clauses for their side effects alone: the choice is always the host.
func (e *emitter) chooseDevice(leaf *openmp.Leaf) {
	e.condition(leaf, openmp.ClauseIf)
	e.number(leaf, openmp.ClauseDevice)
}

// Package prove checks that one function refines another: that the target may stand wherever the source stood.
//
// The target refines the source if, for all inputs on which the source's behaviour is defined, its own is defined too,
// and it does only what the source could. It may make poison or undef a value, but not the other way round.
//
// [Check] does a whole proof, and [Start] one that runs in slices. strategy.go says which questions are asked in which
// order, and advice.go looks for what would make a wrong pair right. The packages within, from the top:
//
//	witness  confirms a counterexample with core/eval, and words it
//	encode   turns the two functions into one formula
//	smt      solves formulas, with one alternation of quantifiers
//	ieee     floating-point arithmetic as terms
//	sat      circuits, over the SAT solver gini
//	term     terms over bit vectors, hash-consed and simplified
//	work     the count of work that budgets are made of
package prove

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/witness"
	"github.com/heddle-ir/heddle/core/prove/internal/work"
)

// A Verdict is the answer for a pair.
type Verdict string

// The verdicts.
const (
	// Proved means that the target refines the source, given the result's assumptions.
	Proved Verdict = "proved"
	// Refuted means that there is a counterexample, and that it has been evaluated.
	Refuted Verdict = "refuted"
	// Unknown means that the budget ran out, or that the answer depends on something which is not modelled.
	Unknown Verdict = "unknown"
)

// The defaults of [Options].
const (
	DefaultBudget = 30_000_000
	DefaultUnroll = 32
)

// Options are the settings of a proof. Each zero value stands for the default.
type Options struct {
	// Budget bounds the work on the main question, and fixed shares of it bound those that follow, such as the one
	// about undef. A unit is about one propagation of the SAT solver, and is the same on every host.
	Budget int64
	// Unroll is the most rounds of a loop that are looked at, where their number depends on the inputs.
	Unroll int
	// DefinedInputs takes it that no argument, outside memory or result of a call is poison or undef, as in C.
	// An overflow in the source is then undefined at once, and a proof lists the faults of C that IR does not show.
	DefinedInputs bool
	// WholeUndef takes it, as Alive2 does, that an argument is undef in all the bits of a scalar or in none. A proof
	// then lists that only if the target looks at the argument more often than the source.
	WholeUndef bool
	// Advise asks what would make a refuted pair right.
	Advise bool
}

// A Result is what is known of a pair.
type Result struct {
	Verdict Verdict
	// Assumptions are clauses that a proof rests on. Without any it holds for all inputs.
	Assumptions []string
	// Message says what goes wrong, or why the verdict is unknown. A proof has one only if it is empty of content.
	Message string
	// IsVacuous says that a pair is proved since the source's behaviour is never defined.
	IsVacuous bool
	// Counterexample and Advice are those of a refutation.
	Counterexample *Counterexample
	Advice         []Advice
}

type (
	// A Counterexample is some inputs, and what each function does on them.
	Counterexample = witness.Counterexample
	// An Input is the value of a parameter.
	Input = witness.Input
	// A Line is an instruction that ran, and what came of it.
	Line = witness.Line
)

// A Proof is the work on one pair. It belongs to one goroutine at a time.
type Proof struct {
	meter  *work.Meter
	result Result
	// resume runs the coroutine to its next pause, and stop unwinds it.
	resume func() (struct{}, bool)
	stop   func()
}

// errClosed is the panic that unwinds a proof which is closed before its end.
var errClosed = errors.New("the proof is closed")

// Start returns the proof for two definitions, which may be in one module or in two. They must be valid, and stay as
// they are until it has ended. One that is not stepped to its end must be closed.
func Start(source, target *ir.Function, options Options) *Proof {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	options.Unroll = cmp.Or(options.Unroll, DefaultUnroll)
	p := &Proof{result: Result{Verdict: Unknown, Message: "the proof was stopped"}}
	var yield func(struct{}) bool
	p.meter = work.NewMeter(func() {
		if !yield(struct{}{}) {
			panic(errClosed)
		}
	})
	p.resume, p.stop = iter.Pull(func(pause func(struct{}) bool) {
		yield = pause
		defer func() {
			// A fault of ours is to cost only this verdict, and not those on the other functions of a module.
			if cause := recover(); cause != nil && cause != any(errClosed) {
				p.result = unknown(fmt.Sprintf("internal error: %v; this is a bug in Heddle, not in your input", cause))
			}
		}()
		s := &strategy{Options: options, source: source, target: target, meter: p.meter}
		s.run(&p.result)
	})
	return p
}

// Step does about so much work, and reports whether the proof has ended. The result does not depend on the slices.
func (p *Proof) Step(units int64) (done bool) {
	p.meter.PauseAfter(units)
	_, isPaused := p.resume()
	return !isPaused
}

// Work returns the units that have been spent.
func (p *Proof) Work() int64 { return p.meter.Spent() }

// Result returns what is known so far.
func (p *Proof) Result() Result { return p.result }

// Close ends the proof and lets go of its memory.
func (p *Proof) Close() { p.stop() }

// Check proves or refutes a pair in one go.
func Check(source, target *ir.Function, options Options) Result {
	p := Start(source, target, options)
	for !p.Step(math.MaxInt64) {
	}
	return p.Result()
}

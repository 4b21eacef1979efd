// Package encode turns two functions into the question whether the second refines the first.
//
// Each function is executed once with terms for values, along all its paths at a time. That gives the condition under
// which its behaviour is undefined, the calls that it makes, its result and its memory. What the source may choose
// (undef, freeze, a NaN's payload, an address) is a choice of the [smt.Problem]; what the target may choose is an input
// like the arguments, since every such choice must be right.
//
// # What is not modelled
//
// Where the encoding is not exact, it errs on the side of finding a difference. There are six ways to say so:
//
//	refuse    gives up on the pair
//	doubt     keeps a counterexample in which something holds from being shown; it does not help a proof
//	avoid     is a doubt that a proof may assume away, if nothing else stands in its way
//	exclude   leaves a case out of the question, and lists that as an assumption
//	promise   is for an attribute or a flag whose breach is not modelled: see [side.promise]
//	Caveat    is a case that the model takes for harmless, and that a proof lists if it can arise
//
// # The order of reading
//
//	encode.go, side.go, value.go, undef.go       the question, one function's run, and its values
//	control.go, loop.go, instruction.go          the walk, which leads to a file for each family of instructions
//	object.go, bounds.go, layout.go, memory.go   objects, where they lie, and what they hold
//	access.go, bytes.go, punning.go              loads and stores
//	call.go, unknown.go, pure.go                 calls
//	role.go                                      which attributes and metadata are modelled, and what of the rest
//	attribute.go, promise.go, promise_call.go    what attributes and metadata promise
//	refine.go, refine_call.go, refine_memory.go  the comparison of the two runs
//	caveat.go, look.go, c.go                     what a proof takes for granted, and what C adds to IR
//	same.go, global.go                           pairs that need no proof, and globals of two modules
package encode

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/smt"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
	"github.com/heddle-ir/heddle/core/prove/internal/work"
)

// Options say which question is asked of a pair.
type Options struct {
	// Unroll is how often a loop may repeat when that depends on the inputs.
	Unroll int
	// UndefArguments lets arguments be undef. They may always be poison.
	UndefArguments bool
	// DefinedInputs says that the pair is of C, where outside memory and calls give no poison.
	DefinedInputs bool
	// WholeUndef lists no assumption on an argument that is undef in part, unless the target looks at it more often.
	WholeUndef bool
	// Inline follows calls into the functions that the module defines, rather than take those as unknown.
	Inline bool
	Amendment
}

// An Amendment changes the pair without touching its IR, to try out some advice.
type Amendment struct {
	// Flags replaces the flags of some instructions.
	Flags map[*ir.Instr]ir.Flags
	// NoUndef has the indices of parameters that are taken to be noundef.
	NoUndef []int
	// Precondition, if it is not nil, is taken to hold.
	Precondition *Precondition
}

// A Precondition compares an integer parameter with a constant.
type Precondition struct {
	Param int
	Pred  ir.Predicate
	Bound *big.Int
}

// A Question has a solution if there are inputs on which the target does what the source cannot.
type Question struct {
	smt.Problem
	Source, Target *Run
	// Arguments are as the caller passes them.
	Arguments []Argument
	// Differences are the ways in which the two sides can part, other than undefined behaviour of the target.
	Differences []Difference
	Doubts      []Doubt
	// Assumptions hold for any proof of the question.
	Assumptions []string
	// HasOpaqueCallee says that [Options.Inline] would make a difference.
	HasOpaqueCallee bool

	w *world
}

// An Argument is a value whose lanes may each be undef instead.
type Argument struct {
	Value   Value
	IsUndef []*term.Term
}

// A Doubt says where the encoding is coarser than IR, so that a solution may be no real counterexample.
type Doubt struct {
	When *term.Term
	// What is a noun phrase for the thing that is not modelled.
	What string
	// Assumption, if there is one, is a clause that rules the case out, and that a proof may rest on.
	Assumption string
}

// Unsupported is the error for something that has no encoding.
type Unsupported struct{ What string }

func (u Unsupported) Error() string { return "not modelled: " + u.What }

// refuse ends the encoding.
func refuse(format string, args ...any) { panic(Unsupported{What: fmt.Sprintf(format, args...)}) }

// A world is what the two sides share: the inputs, and the memory outside the function.
type world struct {
	*Question
	Options
	b      *term.Builder
	layout *ir.Layout
	// addressBits is the width of a pointer, and nullIsValid says that an object may lie at 0.
	addressBits int
	nullIsValid bool
	// tracksParams says that a promise depends on which parameter a pointer is based on.
	tracksParams bool

	source, target *side
	objects
	// preferred has, for a result of arithmetic, the same without the choice of a NaN.
	preferred map[typed]*term.Term
	// rewritable has the flags of each result of arithmetic in the source.
	rewritable map[*term.Term]ir.Flags
	// settled names the inputs that would say that an argument is undef, where the source is then undefined.
	settled map[string]bool
	// foreignPoison has, for each lane from outside memory or a call, whether it is poison.
	foreignPoison []*term.Term
	// excluded is when the inputs are no real ones, or break the precondition. assumedAway is when an assumption that
	// is listed does not hold.
	excluded, assumedAway *term.Term
}

// Encode returns the question for two definitions of one type, or an [Unsupported].
func Encode(meter *work.Meter, source, target *ir.Function, options Options) (q *Question, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case Unsupported:
			err = cause
		default:
			panic(cause)
		}
	}()
	// A first run of the source finds the arguments that it cannot take as undef, and all is simpler without those.
	settled := map[string]bool{}
	runSource := func() *world {
		w := newWorld(term.NewBuilder(meter), source, target, options)
		w.settled = settled
		w.source = w.newSide(source, smt.Choice)
		w.target = w.newSide(target, targetMark)
		w.Source, w.Target = &w.source.Run, &w.target.Run
		w.makeArguments()
		w.source.run()
		return w
	}
	w := runSource()
	if len(settled) > 0 {
		w = runSource()
	}
	w.target.run()
	w.compare()
	w.describeObjects()
	w.findKin()
	w.compareLooks()
	return w.Question, nil
}

func newWorld(b *term.Builder, source, target *ir.Function, options Options) *world {
	w := &world{Question: &Question{}, Options: options, b: b, layout: source.Module().Layout(), excluded: b.False}
	w.w = w
	w.assumedAway = b.False
	w.Seeds = map[*term.Term]*term.Term{}
	w.OnStray = func() { w.assume("the source's locals may lie at whichever free addresses suit the target") }
	w.Contrary = map[*term.Term]bool{}
	w.Kin = map[string][]*term.Term{}
	w.addressBits = w.layout.PointerBits(0)
	w.nullIsValid = source.Attrs.Fn.Has(ir.AttrNullPointerIsValid)
	w.tracksParams = restrictsParams(source) || restrictsParams(target)
	w.objects = newObjects()
	w.rewritable = map[*term.Term]ir.Flags{}
	w.preferred = map[typed]*term.Term{}
	switch {
	case w.layout.String() != target.Module().Layout().String():
		refuse("a change of the data layout")
	case w.nullIsValid != target.Attrs.Fn.Has(ir.AttrNullPointerIsValid):
		refuse("a change of 'null_pointer_is_valid'")
	case !haveSameSurroundings(source, target):
		refuse("a change of the function's prologue, prefix or garbage collector")
	}
	return w
}

// makeArguments makes the inputs. One for which the source's behaviour is undefined at once is left out.
func (w *world) makeArguments() {
	var flags, numbers []*term.Term
	for i, param := range w.source.fn.Params {
		isDefined := demandsDefined(param.Attrs()) || slices.Contains(w.NoUndef, i)
		var argument Argument
		for _, t := range w.scalars(param.Type()) {
			name := fmt.Sprint("argument ", i)
			lane := w.plain(w.b.Var(name, w.widthOf(t), 0))
			isUndef := w.b.False
			if t.IsPointer() {
				lane.Object = w.b.Var(name+" object", objectBits-1, 0).Resize(objectBits)
			}
			if t.IsPointer() && w.nullIsValid {
				w.avoid(lane.Bits.Is(0).And(lane.Object.Any()), zeroIsNull)
			}
			if !isDefined {
				lane.Poison = w.b.Var(name+" is poison", 1, 0)
			}
			flag := fmt.Sprintf("lane %d of %s is undef", len(argument.Value), name)
			if !isDefined && w.UndefArguments && !w.settled[flag] {
				isUndef = w.b.Var(flag, 1, flagMark)
			}
			argument.Value = append(argument.Value, lane)
			argument.IsUndef = append(argument.IsUndef, isUndef)
			flags = append(flags, lane.Poison, isUndef)
			numbers = append(numbers, lane.Bits)
		}
		w.Arguments = append(w.Arguments, argument)
	}
	w.Shown = slices.DeleteFunc(append(flags, numbers...), (*term.Term).IsConst)
	if p := w.Precondition; p != nil {
		argument := w.Arguments[p.Param]
		for i, lane := range argument.Value {
			holds := compareInts(p.Pred, lane.Bits, w.b.Big(lane.Bits.Width, p.Bound))
			w.excluded = w.excluded.Or(holds.Not()).Or(lane.Poison).Or(argument.IsUndef[i])
		}
	}
}

// doubt records that a counterexample in which something holds may not be real.
func (w *world) doubt(when *term.Term, format string, args ...any) {
	if !when.IsZero() {
		w.Doubts = append(w.Doubts, Doubt{When: when, What: fmt.Sprintf(format, args...)})
	}
}

// avoid records a case that is left out of a proof if it is all that stands in the way.
//
// The source must not get out of the question by choosing its way into that case. So the assumption leaves an input
// in if any choice avoids the case, and what is left of it is a doubt.
func (w *world) avoid(when *term.Term, assumption string) {
	if when.Marks&smt.Choice != 0 {
		w.doubt(when, "a choice of the source against the assumption that %s", assumption)
		when = w.withSomeChoices(when)
	}
	if !when.IsZero() {
		w.Doubts = append(w.Doubts, Doubt{When: when, Assumption: assumption})
	}
}

// assume lists an assumption.
func (w *world) assume(assumption string) {
	if !slices.Contains(w.Assumptions, assumption) {
		w.Assumptions = append(w.Assumptions, assumption)
	}
}

// exclude leaves a case out of the question, and lists the assumption that it does not occur.
func (w *world) exclude(when *term.Term, assumption string) {
	if !when.IsZero() {
		w.assumedAway = w.assumedAway.Or(when)
		w.assume(assumption)
	}
}

// findKin offers the target's choices to the source's of the same name, which have the same origin.
func (w *world) findKin() {
	if w.Wrong.Marks&smt.Choice == 0 {
		return
	}
	for _, v := range term.Vars(targetMark, w.Wrong) {
		w.Kin[v.Name] = append(w.Kin[v.Name], v)
	}
	for _, frozen := range slices.Concat(w.target.frozen, w.source.frozen) {
		if frozen.Marks&smt.Choice == 0 {
			w.Kin[freezeName] = append(w.Kin[freezeName], frozen)
		}
	}
}

// DependsOnUndefArguments reports whether [Options.UndefArguments] has made any difference.
func (q *Question) DependsOnUndefArguments() bool {
	return q.Wrong.Marks&flagMark != 0 || slices.Contains(q.Assumptions, nonePartlyUndef)
}

// Covered says when the source is defined, both sides keep within the bound on loops, and the assumptions hold.
func (q *Question) Covered() *term.Term {
	return q.Defined().AndNot(q.Source.Beyond.Or(q.Target.Beyond).Or(q.w.assumedAway))
}

// Defined says when the source is so, on real inputs that meet the precondition.
func (q *Question) Defined() *term.Term { return q.Source.Undefined.Or(q.w.excluded).Not() }

package encode

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/smt"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// A Run is all that one function may do.
type Run struct {
	// Steps has each instruction, once for each time that it may run, in the order in which they do.
	Steps []Step
	// Undefined says that the behaviour is, because one of the Hazards happens.
	Undefined *term.Term
	Hazards   []Hazard
	// Beyond says that it goes on for longer than was looked at, past one of the Bounds.
	Beyond *term.Term
	Bounds []Bound
}

// A Bound is where the encoding of a loop, or of a scan through memory, ends.
type Bound struct {
	IsPassed *term.Term
	// Assumption is a clause that says it is not passed.
	Assumption string
}

// A Step is one execution of an instruction.
type Step struct {
	Instr *ir.Instr
	// When says that it runs.
	When  *term.Term
	Flags ir.Flags
	// Operands are those that it has used, in order: a call's arguments, and none for a phi.
	Operands []Value
	// Computed is the Result before attributes and metadata have had their say.
	Computed, Result Value
	// Halts says that a call does not return, or that a jump closes a loop that never ends.
	Halts *term.Term
}

// A Hazard is a way to undefined behaviour.
type Hazard struct {
	When *term.Term
	// Step is the index of the step that has it. One of the function's own attributes belongs to its first or last.
	Step int
	// What is a clause that says what is wrong.
	What string
}

// A side is the execution of one of the two functions.
type side struct {
	*world
	Run
	fn *ir.Function
	// mark is on all its choices.
	mark term.Marks

	// state is that of the block being executed, and in the end that of the return.
	state
	// diverged says that a call or a loop has not ended, and unwound that a call has thrown. Blocks are executed in an
	// order that agrees with every path, so at any point they tell of what came before it.
	diverged, unwound *term.Term
	// stuck is the part of diverged that is due to loops.
	stuck *term.Term
	// thrown says that the callee of the invoke being executed has thrown an exception.
	thrown *term.Term
	result Value
	// params are the arguments as the function has received them.
	params []Lane
	// frames are the function and those that have been entered from it.
	frames []*ir.Function

	locals   []*object
	calls    []*call
	accesses []access
	typed    []typedAccess
	tied     []tiedStore
	// captured has the indices of the parameters through which others may now access memory.
	captured []int
	// mayHaveEscaped says that a pointer to a local may be known outside the function.
	mayHaveEscaped bool
	// hasForeignLocals says that bytes from outside may have got into a local: by 'byval', a copy or a call.
	hasForeignLocals bool
	// storesAddress says that a result of ptrtoint has been stored, and copiesBytes that there has been a memcpy.
	storesAddress, copiesBytes bool
	// promisesOuterBounds says that 'inbounds' has been said of an object whose size is not known.
	promisesOuterBounds bool
	// flushesSubnormals says that a function has asked for other arithmetic than IEEE 754's.
	flushesSubnormals bool
	// promises has those that are made but not modelled.
	promises map[string]bool
	// frozen has what goes into and comes out of each freeze.
	frozen []*term.Term
	// tests has the truth values that must be defined, and in which there is an undef.
	tests []*term.Term
	// images has the bytes of the constants that have been read.
	images map[*object][]Lane
	// uninitialisedObject is the provenance of every byte that was never written.
	uninitialisedObject *term.Term
}

// A state is what differs from path to path, other than values.
type state struct {
	// reach says that control comes here, if all calls return.
	reach *term.Term
	// bytes has what is in memory. alive and escaped have a bit for each object: whether it may be accessed,
	// and for a local whether others may know of it.
	bytes, alive, escaped *layer
	// effects counts the calls so far that can be observed.
	effects *term.Term
}

const effectsBits = 16

func (w *world) newSide(fn *ir.Function, mark term.Marks) *side {
	b := w.b
	s := &side{world: w, fn: fn, mark: mark, diverged: b.False, stuck: b.False, unwound: b.False}
	s.Undefined = b.False
	s.Beyond = b.False
	s.promises = map[string]bool{}
	s.images = map[*object][]Lane{}
	s.uninitialisedObject = b.Var("uninitialised object", objectBits, mark|undefMark)
	s.state = state{
		reach:   b.True,
		bytes:   s.base(s.initialByte),
		alive:   s.base(func(at place) Lane { return s.plain(s.isAliveAtFirst(at.object)) }),
		escaped: s.base(func(place) Lane { return s.plain(b.False) }),
		effects: b.Int(effectsBits, 0),
	}
	return s
}

func (s *side) isSource() bool { return s.mark == smt.Choice }

// isWithin reports whether any of the functions that are being executed has an attribute.
func (s *side) isWithin(kind ir.AttrKind) bool {
	return slices.ContainsFunc(s.frames, func(fn *ir.Function) bool { return fn.Attrs.Fn.Has(kind) })
}

// active says that the instruction being executed does run.
func (s *side) active() *term.Term { return s.reach.AndNot(s.diverged.Or(s.unwound)) }

// hazard records that the behaviour is undefined if something holds here.
func (s *side) hazard(when *term.Term, what string) {
	if when.IsZero() {
		return
	}
	when = s.active().And(when)
	s.Hazards = append(s.Hazards, Hazard{When: when, Step: max(len(s.Steps)-1, 0), What: what})
	s.Undefined = s.Undefined.Or(when)
}

// cutOff records that the run is not followed any further if something holds here.
func (s *side) cutOff(when *term.Term, format string, limit int) {
	when = s.active().And(when)
	s.Beyond = s.Beyond.Or(when)
	s.Bounds = append(s.Bounds, Bound{IsPassed: when, Assumption: fmt.Sprintf(format, limit)})
}

// promise records one that is not modelled, and that may be broken if something holds here.
//
// To ignore it in the source only makes a proof harder. In the target it is taken to be broken, unless the source
// makes such a promise too: then a proof rests on its being kept.
func (s *side) promise(when *term.Term, name string) {
	switch {
	case when.IsZero():
	case s.isSource():
		s.promises[name] = true
		s.doubt(s.active().And(when), "%s", name)
	case s.source.promises[name]:
		s.assume("the target has a right to " + name)
	default:
		s.hazard(when, name+" does not hold")
		s.doubt(s.active().And(when), "%s", name)
	}
}

// run executes the function on the arguments.
func (s *side) run() {
	s.checkFunction(s.fn)
	args := make([]Value, len(s.fn.Params))
	s.params = make([]Lane, len(args))
	for i, param := range s.fn.Params {
		args[i] = s.receive(param)
		if param.Type().IsPointer() {
			s.params[i] = args[i][0]
		}
	}
	s.result = s.invoke(s.fn, args)
	s.checkReturn()
}

// receive returns an argument as the function sees it.
func (s *side) receive(param *ir.Param) Value {
	argument := s.Arguments[param.Index()]
	name := undefArgumentName(param.Index())
	types := s.scalars(param.Type())
	v := tabulate(len(types), func(i int) Lane {
		if argument.IsUndef[i].IsZero() {
			return argument.Value[i]
		}
		lane := pick(argument.IsUndef[i], s.undef(name, types[i]), argument.Value[i])
		lane.Poison = argument.Value[i].Poison
		return lane
	})
	if byValue, ok := param.Attrs().Get(ir.AttrByVal); ok {
		v = Value{s.receiveByValue(param, byValue.Type)}
	}
	for i, t := range types {
		if t.IsPointer() && s.tracksParams {
			v[i].via = s.viaOf(param.Index())
		}
	}
	return s.constrain(param.Type(), v, param.Attrs(), fmt.Sprint("argument ", param.Index()+1))
}

func undefArgumentName(param int) string { return fmt.Sprint("undef argument ", param) }

// viaOf returns [Lane.via] for a pointer that is based on a parameter.
func (s *side) viaOf(param int) *term.Term {
	if param >= maxVia {
		refuse("a promise about one of more than %d parameters", maxVia)
	}
	return s.b.Int(viaBits, int64(param+1))
}

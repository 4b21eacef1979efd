package encode

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// A frame is one execution of a function's body. Blocks are executed in reverse postorder, each on all the edges that
// have come to it, and a loop again and again while edges come back to its header.
type frame struct {
	*side
	forest *loops.Forest
	// members has the blocks that lie directly in a loop, or in none, with the header for each loop within.
	members map[*loops.Loop][]*ir.Block
	block   *ir.Block
	pending map[*ir.Block][]edge
	returns []edge

	slots map[ir.Value]*slot
	// latest has, for an instruction that is used after its loop, its value from the last round in which it ran.
	latest map[*ir.Instr]Value
}

// A slot is the present value of a parameter or an instruction.
type slot struct {
	value Value
	// isUsed says that a use has taken the value's own undefs, so that the next needs copies.
	isUsed bool
}

// An edge is a way into a block, with the values for its phis, or a way out of the function, with its result.
type edge struct {
	state
	values []Value
}

// invoke executes a function from the present state, and leaves the state in which it returns.
func (s *side) invoke(fn *ir.Function, args []Value) Value {
	f := &frame{
		side: s, members: map[*loops.Loop][]*ir.Block{}, pending: map[*ir.Block][]edge{},
		slots: map[ir.Value]*slot{}, latest: map[*ir.Instr]Value{},
	}
	s.frames = append(s.frames, fn)
	f.findLoops(fn)
	for i, param := range fn.Params {
		f.slots[param] = &slot{value: args[i]}
	}
	firstLocal := len(s.locals)
	f.pending[fn.Entry()] = []edge{{state: s.state}}
	f.runRegion(nil)
	s.frames = s.frames[:len(s.frames)-1]
	if len(f.returns) == 0 {
		s.reach = s.b.False
		return s.constant(ir.Poison(fn.Result()))
	}
	end := s.join(f.returns)
	s.state = end.state
	for _, local := range s.locals[firstLocal:] {
		if !local.isOnHeap {
			s.setAlive(local.id, s.b.False)
		}
	}
	return end.values[0]
}

// runRegion executes the body of a loop once, or the whole function.
func (f *frame) runRegion(loop *loops.Loop) {
	for _, block := range f.members[loop] {
		if inner := f.forest.Innermost(block); inner != loop {
			f.runLoop(inner)
		} else if len(f.pending[block]) > 0 {
			f.runBlock(block)
		}
	}
}

// runBlock executes a block once, on all the edges that have come to it.
func (f *frame) runBlock(block *ir.Block) {
	entry := f.join(f.pending[block])
	delete(f.pending, block)
	f.state = entry.state
	f.block = block
	for instr := range block.Instrs() {
		if f.reach.IsZero() {
			return
		}
		f.b.Meter.Spend(20)
		index := len(f.Steps)
		f.Steps = append(f.Steps, Step{Instr: instr, When: f.active(), Flags: f.flagsOf(instr), Halts: f.b.False})
		f.checkMetadata(instr)
		var result Value
		if instr.Op == ir.OpPhi {
			result = f.fastMath(instr, entry.values[0])
			entry.values = entry.values[1:]
		} else {
			result = f.execute(instr)
		}
		if f.Steps[index].Computed == nil {
			f.Steps[index].Computed = result
		}
		f.Steps[index].Result = result
		if f.DefinedInputs {
			f.holdToC(instr, result)
		}
		f.define(instr, result)
	}
}

// join merges edges, of which at most one is taken.
func (s *side) join(edges []edge) edge {
	joined := edges[len(edges)-1]
	joined.values = slices.Clone(joined.values)
	for _, e := range slices.Backward(edges[:len(edges)-1]) {
		isTaken := distinguish(e.reach, joined.reach)
		for i := range joined.values {
			joined.values[i] = pickValue(isTaken, e.values[i], joined.values[i])
		}
		joined.state = state{
			reach:   e.reach.Or(joined.reach),
			bytes:   merge(isTaken, e.bytes, joined.bytes),
			alive:   merge(isTaken, e.alive, joined.alive),
			escaped: merge(isTaken, e.escaped, joined.escaped),
			effects: isTaken.Ite(e.effects, joined.effects),
		}
	}
	return joined
}

// distinguish returns what tells one path from another, given that one is taken. For the arms of a branch that is
// its bare condition, so that a phi comes out as the select would.
func distinguish(one, other *term.Term) *term.Term {
	if one.Op == term.And && other.Op == term.And {
		for i, shared := range one.Args {
			if slices.Contains(other.Args, shared) {
				return one.Args[1-i]
			}
		}
	}
	return one
}

// define gives an instruction its value. A use after its loop needs the value from whichever round was the last.
func (f *frame) define(instr *ir.Instr, v Value) {
	f.slots[instr] = &slot{value: v}
	loop := f.forest.Innermost(f.block)
	if loop == nil {
		return
	}
	for use := range instr.Uses() {
		if user := use.Instr(); user != nil && !loop.Contains(user.Block()) {
			if earlier, ok := f.latest[instr]; ok {
				v = pickValue(f.reach, v, earlier)
			}
			f.latest[instr] = v
			return
		}
	}
}

// value returns an operand for one use in the present block.
func (f *frame) value(operand ir.Value) Value {
	if c, ok := operand.(ir.Constant); ok {
		return f.constant(c)
	}
	if instr, ok := operand.(*ir.Instr); ok {
		if loop := f.forest.Innermost(instr.Block()); loop != nil && !loop.Contains(f.block) {
			return f.anew(f.latest[instr])
		}
	}
	held := f.slots[operand]
	if held == nil {
		refuse("an operand of type %s", operand.Type())
	}
	if held.isUsed {
		return f.anew(held.value)
	}
	held.isUsed = true
	return held.value
}

// use is [frame.value] for an operand that the present step is to list.
func (f *frame) use(operand ir.Value) Value {
	v := f.value(operand)
	step := &f.Steps[len(f.Steps)-1]
	step.Operands = append(step.Operands, v)
	return v
}

// jump leaves the present block for another, if something holds.
func (f *frame) jump(to *ir.Block, when *term.Term) {
	e := edge{state: f.state}
	e.reach = f.reach.And(when)
	if e.reach.IsZero() {
		return
	}
	for phi := range to.Phis() {
		e.values = append(e.values, f.value(phi.IncomingFrom(f.block)))
	}
	f.pending[to] = append(f.pending[to], e)
}

func (f *frame) terminate(instr *ir.Instr) {
	target := func(operand int) *ir.Block { return instr.Operand(operand).(*ir.Block) }
	switch {
	case instr.Op == ir.OpUnreachable:
		f.hazard(f.b.True, "'unreachable' is reached")
	case instr.Op == ir.OpRet:
		var result Value
		if instr.NumOperands() > 0 {
			result = f.use(instr.Operand(0))
		}
		f.returns = append(f.returns, edge{state: f.state, values: []Value{f.giveBack(instr.Func(), result)}})
	case instr.Op == ir.OpBr && instr.NumOperands() == 1:
		f.jump(target(0), f.b.True)
	case instr.Op == ir.OpBr:
		condition := f.definedLane(f.use(instr.Operand(0))[0], "the condition").Bits
		f.jump(target(1), condition)
		f.jump(target(2), condition.Not())
	case instr.Op == ir.OpSwitch:
		chosen := f.definedLane(f.use(instr.Operand(0))[0], "the condition").Bits
		isDefault := f.b.True
		for label, to := range instr.Cases() {
			isCase := chosen.Eq(f.value(label)[0].Bits)
			f.jump(to, isCase)
			isDefault = isDefault.AndNot(isCase)
		}
		f.jump(target(1), isDefault)
	default:
		refuse("the instruction '%s'", instr.Op)
	}
}

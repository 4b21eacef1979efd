package sccp

import (
	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A solver finds the cells of some functions' values, and the edges that can be taken.
type solver struct {
	module    *ir.Module
	analyses  *analysis.Cache
	functions map[*ir.Function]*function
	// variables has the cell of each global whose loads and stores are all known.
	variables map[*ir.Variable]*cell
	// pending are the instructions, of blocks that can run, that have not seen the latest of their operands.
	pending []*ir.Instr
	// loosened are the values that have been compared with one which has risen since. Their users
	// wait until nothing else is pending, since one bound may be compared with the counters of many loops.
	loosened   []ir.Value
	isLoosened map[ir.Value]bool
	// waiting are those that have met an operand which was undefined.
	waiting []*ir.Instr
}

// A function is what the solver knows of one of the module's.
type function struct {
	// All but edges are indexed by ID.
	cells     []cell
	guards    [][]guard
	isPending []bool
	isLive    []bool
	edges     map[edge]bool
	// hasKnownCallers says that its parameters get only what the calls in the module pass.
	hasKnownCallers bool
	// result is nil unless its callers may rely on what it returns.
	result *cell
}

type edge struct{ from, to *ir.Block }

// usualWidenings bounds how often the range of a value grows. For a phi it depends on the number of its edges.
const usualWidenings = 8

func newSolver(c *pass.Context) *solver {
	return &solver{
		module:     c.Module,
		analyses:   c.Analyses,
		functions:  map[*ir.Function]*function{},
		isLoosened: map[ir.Value]bool{},
	}
}

func (s *solver) add(f *ir.Function) {
	s.functions[f] = &function{
		cells:     make([]cell, f.NumValueIDs()),
		isPending: make([]bool, f.NumValueIDs()),
		isLive:    make([]bool, f.NumBlockIDs()),
		edges:     map[edge]bool{},
	}
	s.functions[f].findGuards(f)
}

// enter assumes that a function is called with any arguments.
func (s *solver) enter(f *ir.Function) {
	for _, p := range f.Params {
		s.functions[f].cells[p.Index()] = declared(p)
	}
	s.reach(f.Entry())
}

// declared returns what the attributes or the metadata of a value say of it.
func declared(v ir.Value) cell {
	if !known.IsTracked(v.Type()) {
		return anything
	}
	return within(v.Type(), known.Query{}.Int(v))
}

// solve visits instructions until no cell rises any more.
func (s *solver) solve() {
	for len(s.pending) > 0 {
		i := s.pending[0]
		s.pending = s.pending[1:]
		s.functions[i.Func()].isPending[i.ID()] = false
		s.visit(i)
		if len(s.pending) == 0 {
			s.scheduleLoosened()
		}
		if len(s.pending) == 0 {
			s.endWaiting()
			s.scheduleLoosened()
		}
	}
}

func (s *solver) scheduleLoosened() {
	for _, v := range s.loosened {
		for use := range ir.UsesOf(v) {
			s.schedule(use.Instr())
		}
		delete(s.isLoosened, v)
	}
	s.loosened = s.loosened[:0]
}

// endWaiting gives up on the instructions that still have an undefined operand, now that nothing else will change.
func (s *solver) endWaiting() {
	isUndefined := func(i *ir.Instr) bool {
		for _, operand := range i.Operands() {
			if s.cellOf(operand).level == undefined {
				return true
			}
		}
		return false
	}
	for _, i := range s.waiting {
		if isUndefined(i) && s.functions[i.Func()].cells[i.ID()].rise(i.Type(), anything, 0) {
			s.scheduleUsers(i)
		}
	}
	s.waiting = nil
}

// schedule has an instruction visited, if it can run. It may be nil.
func (s *solver) schedule(i *ir.Instr) {
	if i == nil {
		return
	}
	f := s.functions[i.Func()]
	if f != nil && f.isLive[i.Block().ID()] && !f.isPending[i.ID()] {
		f.isPending[i.ID()] = true
		s.pending = append(s.pending, i)
	}
}

// scheduleUsers has all visited that may depend on a value: its users, and those of what it is compared with.
func (s *solver) scheduleUsers(v ir.Value) {
	for use := range ir.UsesOf(v) {
		user := use.Instr()
		s.schedule(user)
		if user == nil || user.Op != ir.OpICmp || s.functions[user.Func()] == nil {
			continue
		}
		partner := user.Operand(1 - use.Index())
		if s.functions[user.Func()].guardsOf(partner) != nil && !s.isLoosened[partner] {
			s.isLoosened[partner] = true
			s.loosened = append(s.loosened, partner)
		}
	}
}

// reach notes that a block can run.
func (s *solver) reach(b *ir.Block) {
	f := s.functions[b.Func()]
	if f.isLive[b.ID()] {
		return
	}
	f.isLive[b.ID()] = true
	for i := range b.Instrs() {
		s.schedule(i)
	}
}

// take notes that an edge can be taken, which gives the phis at its end another value.
func (s *solver) take(from, to *ir.Block) {
	f := s.functions[from.Func()]
	if f.edges[edge{from, to}] {
		return
	}
	f.edges[edge{from, to}] = true
	s.reach(to)
	for phi := range to.Phis() {
		s.schedule(phi)
	}
}

func (s *solver) cellOf(v ir.Value) cell {
	switch v := v.(type) {
	case *ir.Instr:
		return s.functions[v.Func()].cells[v.ID()]
	case *ir.Param:
		return s.functions[v.Func()].cells[v.Index()]
	case ir.Constant:
		return cellOf(v)
	}
	return anything
}

// visit works out an instruction again, and passes on what is new.
func (s *solver) visit(i *ir.Instr) {
	s.passOn(i)
	if i == i.Block().Last() {
		s.branch(i)
	}
	if i.Call != nil && checkedOperations[known.IntrinsicName(i)].op != 0 {
		s.scheduleUsers(i) // They look at its operands.
	}
	own := &s.functions[i.Func()].cells[i.ID()]
	if i.Type() == ir.Void || own.level == varying {
		return
	}
	mostWidenings := usualWidenings
	if i.Op == ir.OpPhi {
		mostWidenings = i.NumOperands()/2 + 1
	}
	if own.rise(i.Type(), s.compute(i), mostWidenings) {
		s.scheduleUsers(i)
	}
}

// branch takes the edges of a terminator that its condition allows. One on undef or poison has none.
func (s *solver) branch(i *ir.Instr) {
	b := i.Block()
	isConditional := i.Op == ir.OpSwitch || i.Op == ir.OpIndirectBr || cfgedit.IsConditional(i)
	condition := anything
	if isConditional {
		condition = s.cellAt(i, i.Operand(0))
	}
	number, isNumber := condition.value.(ir.ConstInt)
	address, _ := condition.value.(*ir.ConstExpr)
	switch {
	case condition.level <= undefined:
	case isNumber && i.Op == ir.OpBr:
		s.take(b, cfgedit.TargetFor(i, number))
	case address != nil && address.Op == ir.OpBlockAddress && i.Op == ir.OpIndirectBr:
		for next := range i.Successors() {
			if ir.Value(next) == address.Operand(1) {
				s.take(b, next)
			}
		}
	case i.Op == ir.OpSwitch:
		s.branchBySwitch(i, condition)
	default:
		for next := range i.Successors() {
			s.take(b, next)
		}
	}
}

// branchBySwitch takes the cases that a condition admits, and the default unless those are all that it can be.
func (s *solver) branchBySwitch(i *ir.Instr, condition cell) {
	possible := uint64(0)
	for value, target := range i.Cases() {
		if condition.admits(value.(ir.ConstInt)) {
			possible++
			s.take(i.Block(), target)
		}
	}
	_, isNumber := condition.value.(ir.ConstInt)
	bits := condition.bits
	span := min(bits.Max-bits.Min, uint64(bits.SMax-bits.SMin))
	isCovered := isNumber && possible > 0 || condition.level == ranged && possible > span
	if !isCovered {
		s.take(i.Block(), i.Operand(1).(*ir.Block))
	}
}

// admits reports whether an integer with this cell may be a number.
func (c cell) admits(number ir.ConstInt) bool {
	if own, isNumber := c.value.(ir.ConstInt); isNumber {
		return ir.Identical(own, number)
	}
	return c.level != ranged || c.bits.Union(known.Query{}.Int(number)) == c.bits
}

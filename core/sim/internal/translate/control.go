package translate

import (
	"maps"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
)

func (f *function) ret(instr *ir.Instr) {
	in := bytecode.Instr{Op: bytecode.Return, B: f.constant(0)}
	if instr.NumOperands() > 0 && f.words(f.fn.Result()) > 0 {
		in.B = f.promised(instr.Operand(0), f.fn.Attrs.Result)
		in.Imm = uint64(f.words(f.fn.Result()))
	}
	f.emit(in)
}

func (f *function) unreachable(*ir.Instr) {
	f.fail(finding.UndefinedBehavior, "the program reached code that is marked as unreachable")
}

func hasPhis(b *ir.Block) bool { return b.First().Op == ir.OpPhi }

// jump emits a jump or a branch to the start of a block.
func (f *function) jump(in bytecode.Instr, target *ir.Block) {
	site := f.emit(in)
	f.patches = append(f.patches, func() { f.Code[site].A = f.starts[target] })
}

// edge goes to a block, by falling into it if that is allowed and it is next.
func (f *function) edge(target *ir.Block, mayFall bool) {
	f.guarded(f.instr, func() { f.setPhis(target) })
	if start, behind := f.starts[target]; behind && start < f.here() && isBranch(f.Code[start].Op) {
		f.repeatTest(start)
	} else if !mayFall || target != f.next {
		f.jump(bytecode.Instr{Op: bytecode.Jump}, target)
	}
}

// repeatTest goes back to a loop's test by making the test here, which saves a
// step for each iteration.
func (f *function) repeatTest(test uint32) {
	stay := opposite(f.Code[test])
	stay.A = test + 1
	f.emit(stay)
	leave := f.emit(bytecode.Instr{Op: bytecode.Jump})
	f.patches = append(f.patches, func() { f.Code[leave].A = f.Code[test].A })
}

// setPhis gives the phis of a block their values, all as if at once.
func (f *function) setPhis(target *ir.Block) {
	var second []func()
	for phi := range target.Phis() {
		value, words := phi.IncomingFrom(f.instr.Block()), f.words(phi.Type())
		from := f.value(value)
		if other, ok := value.(*ir.Instr); ok && other != phi && other.Op == ir.OpPhi && other.Block() == target {
			saved := f.temporary(words)
			f.move(saved, from, words)
			from = saved
		}
		second = append(second, func() { f.move(f.homes[phi.ID()], from, words) })
	}
	for _, move := range second {
		move()
	}
}

func isBranch(op bytecode.Op) bool { return op >= bytecode.IfEqual && op <= bytecode.IfCompare64 }

// opposite returns the branch that is taken when in is not.
func opposite(in bytecode.Instr) bytecode.Instr {
	switch in.Op {
	case bytecode.IfEqual:
		in.Op = bytecode.IfNotEqual
	case bytecode.IfNotEqual:
		in.Op = bytecode.IfEqual
	case bytecode.IfLess:
		in.Op, in.B, in.C = bytecode.IfLessEqual, in.C, in.B
	case bytecode.IfLessEqual:
		in.Op, in.B, in.C = bytecode.IfLess, in.C, in.B
	default:
		in.Imm ^= uint64(ir.FloatTrue)
	}
	return in
}

// test returns the branch that is taken if a condition holds.
func (f *function) test(condition ir.Value) bytecode.Instr {
	if comparison := f.producer(condition); comparison != nil && isBranch(comparison.Op+bytecode.AsBranch) {
		in := f.retract()
		in.Op += bytecode.AsBranch
		return in
	}
	return bytecode.Instr{Op: bytecode.IfNotEqual, B: f.value(condition), C: f.constant(0)}
}

func (f *function) branch(instr *ir.Instr) {
	if instr.NumOperands() == 1 {
		f.edge(instr.Operand(0).(*ir.Block), true)
		return
	}
	test, taken, other := f.test(instr.Operand(0)), instr.Operand(1).(*ir.Block), instr.Operand(2).(*ir.Block)
	if hasPhis(taken) || taken == f.next && !hasPhis(other) {
		test, taken, other = opposite(test), other, taken
	}
	if !hasPhis(taken) {
		f.jump(test, taken)
		f.edge(other, true)
		return
	}
	site := f.emit(test)
	f.edge(other, false)
	f.Code[site].A = f.here()
	f.edge(taken, true)
}

func (f *function) switchOn(instr *ir.Instr) {
	if f.words(instr.Operand(0).Type()) != 1 {
		refuse("a switch on %s", instr.Operand(0).Type())
	}
	cases := map[uint64]*ir.Block{}
	for value, target := range instr.Cases() {
		cases[f.evaluate(value)[0]] = target
	}
	f.dispatch(instr.Operand(0), cases, func() { f.edge(instr.Operand(1).(*ir.Block), false) })
}

func (f *function) indirectBranch(instr *ir.Instr) {
	cases := map[uint64]*ir.Block{}
	for target := range instr.Successors() {
		cases[blockAddress(target)] = target
	}
	f.dispatch(instr.Operand(0), cases, func() {
		f.fail(finding.UndefinedBehavior, "an indirect branch goes to none of its labels")
	})
}

// dispatch emits a Switch, followed by the code for its default and its edges.
func (f *function) dispatch(on ir.Value, cases map[uint64]*ir.Block, otherwise func()) {
	table := bytecode.SwitchTable{Values: slices.Sorted(maps.Keys(cases)), Targets: make([]uint32, len(cases)+1)}
	table.Targets[len(cases)] = 1 + f.emit(bytecode.Instr{Op: bytecode.Switch, B: f.value(on), C: add(&f.Switches, table)})
	otherwise()
	edges := map[*ir.Block]uint32{}
	for i, value := range table.Values {
		target := cases[value]
		if edges[target] == 0 {
			edges[target] = f.here()
			f.edge(target, false)
		}
		table.Targets[i] = edges[target]
	}
}

package gvn

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/memdep"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/cfgedit"
	"github.com/heddle-ir/heddle/passes/internal/motion"
	"github.com/heddle-ir/heddle/passes/internal/number"
)

// The bounds of the search: the edges into a block, the instructions with one number, and the blocks of a path.
const (
	maxEdges   = 32
	maxMembers = 16
	maxBlocks  = 100
)

// completeArithmetic replaces an instruction by a phi, if all paths to its block but one have computed the same.
func (r *round) completeArithmetic(i *ir.Instr, n number.Number) bool {
	b := i.Block()
	// A comparison stays beside its branch, and an address beside its access, of which a processor makes one.
	staysPut := i.Op == ir.OpICmp || i.Op == ir.OpFCmp || i.Op == ir.OpGetElementPtr
	// A copy runs before the rest of the block. So it must not throw past that, nor trap where that would have stopped.
	mayRunEarly := effect.GoesOn(i) && (!r.mayStop || motion.CanSpeculate(i))
	if staysPut || !mayRunEarly || !r.Switch("pre", true) {
		return false
	}
	preds := r.forwardEdges(b)
	if len(preds) < 2 || !isComputableOnEntry(i) {
		return false
	}
	twins := make([]*ir.Instr, len(preds))
	var lacking *ir.Block
	for k, pred := range preds {
		key := r.numbers.KeyWith(i, func(v ir.Value) ir.Value { return incoming(v, b, pred) })
		twins[k] = r.memberAt(r.numbers.OfKey(key), pred)
		if twins[k] == nil && lacking != nil {
			return false
		}
		if twins[k] == nil {
			lacking = pred
		}
	}
	if r.isFirst {
		r.wantsAgain = true
		return false
	}
	if lacking != nil && !r.hasRoom(lacking, b) {
		return false
	}
	phi := ir.NewInstr(ir.OpPhi, i.Type()).Named(cfgedit.Suffixed(i.Name(), ".pre-phi"))
	phi.Range = i.Range
	for k, pred := range preds {
		if pred == lacking {
			twins[k] = r.copyTo(i, pred)
		}
		motion.Merge(twins[k], i)
		phi.AddOperands(twins[k], pred)
	}
	b.Insert(phi, b.First())
	r.lead(phi, n)
	if lacking == nil {
		r.replace(i, phi, "every path has computed it already")
	} else {
		r.replace(i, phi, "only the path through %s had not computed it, and now does", lacking)
	}
	return true
}

// forwardEdges returns a predecessor for each edge to a block, or nil if they are many or the walk has yet to see one.
func (r *round) forwardEdges(b *ir.Block) (preds []*ir.Block) {
	for pred := range b.Predecessors() {
		if len(preds) == maxEdges || !r.isVisited[pred.ID()] || pred == b {
			return nil
		}
		preds = append(preds, pred)
	}
	return preds
}

// isComputableOnEntry reports whether each operand of i is a phi of its block, or comes from before the block.
func isComputableOnEntry(i *ir.Instr) bool {
	for _, operand := range i.Operands() {
		if input, isInstr := operand.(*ir.Instr); isInstr && input.Block() == i.Block() && input.Op != ir.OpPhi {
			return false
		}
	}
	return true
}

// incoming returns what a phi of a block takes from a predecessor, and any other value itself.
func incoming(v ir.Value, b, pred *ir.Block) ir.Value {
	if phi := ir.MadeBy(v, ir.OpPhi); phi != nil && phi.Block() == b {
		return phi.IncomingFrom(pred)
	}
	return v
}

// memberAt returns an instruction with a number that has run by the end of a block, or nil.
func (r *round) memberAt(n number.Number, b *ir.Block) *ir.Instr {
	members := r.members[n]
	for _, member := range slices.Backward(members[max(len(members)-maxMembers, 0):]) {
		if member.Block() != nil && r.dom.Dominates(member.Block(), b) {
			return member
		}
	}
	return nil
}

// copyTo puts a copy of an instruction at the end of a predecessor of its block.
func (r *round) copyTo(i *ir.Instr, pred *ir.Block) *ir.Instr {
	twin := i.Clone().Named(cfgedit.Suffixed(i.Name(), ".pre"))
	for k, operand := range i.Operands() {
		twin.SetOperand(k, incoming(operand, i.Block(), pred))
	}
	if r.mayStop {
		motion.Speculated(twin)
	}
	pred.Insert(twin, pred.Terminator())
	n := r.numbers.OfKey(r.numbers.Key(twin))
	r.numbers.Set(twin, n)
	r.members[n] = append(r.members[n], twin)
	r.wantsAgain = true // Its operands may be constants.
	return twin
}

// hasRoom reports whether what is put at the end of a block runs only on its way to another. If not, the next
// round may have a block on that edge.
func (r *round) hasRoom(from, to *ir.Block) bool {
	if end := from.Terminator(); end.Op == ir.OpBr && end.NumOperands() == 1 {
		return true
	}
	isBackEdge := r.dom.Dominates(to, from)
	if cfgedit.CanSplit(to, from) && !to.FirstNonPhi().Op.IsPad() && (!isBackEdge || r.Has("split-backedge-load-pre")) {
		r.toSplit = append(r.toSplit, edge{from: from, to: to})
	}
	return false
}

// completeLoad replaces a load by a phi, if only one edge into its block lacks the value, and loads on that edge.
func (r *round) completeLoad(load *ir.Instr, found []memdep.Dependence) bool {
	if !r.Switch("load-pre", true) || r.f.Attrs.Fn.Has(ir.AttrSanitizeAddress) {
		return false
	}
	isSupplied := map[*ir.Block]bool{} // for the blocks that end the search
	for _, d := range found {
		isSupplied[d.Block] = r.supplies(d)
	}
	join, mayStop := r.joinBefore(load, isSupplied)
	if join == nil {
		return false
	}
	lacking := r.onlyLacking(join, isSupplied)
	if lacking == nil || mayStop && !motion.CanSpeculate(load) {
		return false
	}
	steps, canCompute := r.stepsTo(load, join)
	if !canCompute || !r.hasRoom(lacking, join) {
		return false
	}
	added := r.loadOn(lacking, join, load, steps)
	if mayStop {
		motion.Speculated(added)
	}
	v := r.join(load, found, added)
	r.replace(load, v, "only the path through %s lacked the value, and now loads it", lacking)
	return true
}

// joinBefore returns the nearest block at which paths meet, if all of them go on from there to a load's block. They
// may yet stop at a call.
func (r *round) joinBefore(load *ir.Instr, isSupplied map[*ir.Block]bool) (join *ir.Block, mayStop bool) {
	join = load.Block()
	mayStop = r.mayStop
	for range maxBlocks {
		pred := cfgedit.OnlyPredecessor(join)
		if pred == nil {
			return join, mayStop
		}
		if _, endsSearch := isSupplied[pred]; endsSearch || cfgedit.JumpTarget(pred) == nil {
			break
		}
		join = pred
		for i := range join.Instrs() {
			mayStop = mayStop || !effect.GoesOn(i)
		}
	}
	return nil, false
}

// onlyLacking returns the one predecessor that some path reaches without the value, or nil unless others have it.
func (r *round) onlyLacking(join *ir.Block, isSupplied map[*ir.Block]bool) (lacking *ir.Block) {
	edges := 0
	for pred := range join.Predecessors() {
		edges++
		switch {
		case edges > maxEdges:
			return nil
		case r.isSuppliedAt(pred, isSupplied):
		case lacking != nil:
			return nil
		default:
			lacking = pred
		}
	}
	if edges < 2 {
		return nil
	}
	return lacking
}

// isSuppliedAt reports whether every path back from the end of a block comes to one that supplies the value.
func (r *round) isSuppliedAt(b *ir.Block, isSupplied map[*ir.Block]bool) bool {
	blocks := []*ir.Block{b}
	for n := 0; n < len(blocks); n++ {
		supplies, endsSearch := isSupplied[blocks[n]]
		if endsSearch && !supplies || len(blocks) > maxBlocks {
			return false
		}
		if endsSearch || !r.dom.Reaches(blocks[n]) {
			continue
		}
		for pred := range blocks[n].Predecessors() {
			if !slices.Contains(blocks, pred) {
				blocks = append(blocks, pred)
			}
		}
	}
	return true
}

// maxSteps bounds the instructions that are copied to compute an address.
const maxSteps = 8

// stepsTo returns the instructions from a join on that compute a load's address, each before its operands.
func (r *round) stepsTo(load *ir.Instr, join *ir.Block) (steps []*ir.Instr, canCompute bool) {
	steps = []*ir.Instr{load}
	for n := 0; n < len(steps); n++ {
		for _, operand := range steps[n].Operands() {
			input, isInstr := operand.(*ir.Instr)
			if !isInstr || !r.dom.Dominates(join, input.Block()) || input.Op == ir.OpPhi && input.Block() == join {
				continue
			}
			if !memdep.IsTranslatable(input) || len(steps) > maxSteps {
				return nil, false
			}
			steps = append(steps, input)
		}
	}
	return steps[1:], true
}

// loadOn puts a copy of a load at the end of a predecessor of a join, with what it takes to compute the address.
func (r *round) loadOn(pred, join *ir.Block, load *ir.Instr, steps []*ir.Instr) *ir.Instr {
	copies := map[ir.Value]ir.Value{}
	place := func(i *ir.Instr) *ir.Instr {
		twin := i.Clone().Named(cfgedit.Suffixed(i.Name(), ".pre"))
		for k, operand := range i.Operands() {
			twin.SetOperand(k, cmp.Or(copies[operand], incoming(operand, join, pred)))
		}
		pred.Insert(twin, pred.Terminator())
		return twin
	}
	for _, step := range slices.Backward(steps) {
		if copies[step] == nil && step.Block() == join {
			copies[step] = memdep.Translate(step, join, pred, r.dom)
		}
		if copies[step] == nil {
			twin := place(step)
			motion.Speculated(twin)
			copies[step] = twin
		}
	}
	added := place(load)
	// Scopes may have started, and a loop's group may end, between there and here.
	for _, kind := range []string{"alias.scope", "noalias", "llvm.access.group"} {
		added.Metadata.Set(kind, nil)
	}
	r.wantsAgain = true
	return added
}

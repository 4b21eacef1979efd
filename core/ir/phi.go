package ir

import "iter"

// Incoming yields each value of a phi with the block that it comes from.
func (i *Instr) Incoming() iter.Seq2[Value, *Block] { return i.pairs(0) }

// IncomingFrom returns the value that a phi takes from a block, or nil.
func (i *Instr) IncomingFrom(pred *Block) Value {
	entry, found := i.findEntry(pred)
	if !found {
		return nil
	}
	return i.Operand(entry)
}

// RemoveIncoming deletes one entry of a phi for a block, if it has any. As in
// LLVM, the last entry takes its place.
func (i *Instr) RemoveIncoming(pred *Block) {
	entry, found := i.findEntry(pred)
	if !found {
		return
	}
	last := len(i.uses) - 2
	for n := range 2 {
		i.uses[entry+n].Set(nil)
		if entry != last {
			i.uses[last+n].moveTo(&i.uses[entry+n])
		}
	}
	i.uses = i.uses[:last]
}

// findEntry returns the operand at which a phi's entry for a block starts.
//
// The entry is both among the phi's operands and among the block's uses. Either
// list may be as long as the function, but seldom both, so it walks them in step.
func (i *Instr) findEntry(pred *Block) (entry int, found bool) {
	if i.Op != OpPhi || pred == nil {
		return 0, false
	}
	use := pred.first
	for ; entry+1 < len(i.uses) && use != nil; entry += 2 {
		if i.uses[entry+1].value == pred {
			return entry, true
		}
		if use.owner == &i.operands && use.Index()%2 == 1 {
			return use.Index() - 1, true
		}
		use = use.next
	}
	return 0, false
}

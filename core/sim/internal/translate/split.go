package translate

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
)

// mostSplitBytes bounds the registers that one local takes.
const mostSplitBytes = 64

// A split is a small struct or array whose address is never seen, with a variable for each of
// its words. It is to promotion what SROA is to mem2reg: p.x is then a register, and p = q some moves.
type split struct {
	words []bytecode.Word
	parts []*variable
	// pointers has the offset of the alloca, and of each getelementptr into it.
	pointers map[*ir.Instr]int64
	// partners are the locals that it is copied to and from. A copy
	// to or from memory has to be checked as one, so all are split or none.
	partners []ir.Value
}

// findSplits returns the locals that can be split, unless keepInMemory takes them back.
func (f *function) findSplits() map[ir.Value]*split {
	splits := map[ir.Value]*split{}
	// The lanes of a simd loop can race on what is in memory.
	if len(f.simdMarks) > 0 {
		return splits
	}
	for instr := range f.fn.Entry().Instrs() {
		if !isSingleAlloca(instr) || isScalar(instr.ElemType) || f.layout.Size(instr.ElemType) > mostSplitBytes {
			continue
		}
		s := &split{pointers: map[*ir.Instr]int64{instr: 0}}
		f.attempt(func() { s.words = f.memoryShape(instr.ElemType) })
		if len(s.words) > 0 && f.follow(s, instr) {
			splits[instr] = s
		}
	}
	return splits
}

// follow finds the pointers into a local, and reports whether each use of them is of whole words.
func (f *function) follow(s *split, alloca *ir.Instr) bool {
	for work := []*ir.Instr{alloca}; len(work) > 0; work = work[1:] {
		pointer := work[0]
		for use := range pointer.Uses() {
			switch user := use.Instr(); {
			case user.Op == ir.OpGetElementPtr && user.Type().IsPointer():
				offset, terms := f.offsets(user, user.ElemType)
				if len(terms) > 0 {
					return false
				}
				s.pointers[user] = s.pointers[pointer] + offset
				work = append(work, user)
			case isPlainAccess(use):
				if !f.isOneWord(s, s.pointers[pointer], user.AccessType()) {
					return false
				}
			case pointer == alloca && f.isWholeCopy(user):
				s.partners = append(s.partners, user.Arg(0), user.Arg(1))
			case pointer == alloca && f.isWholeClearing(user), callsIntrinsic(user, "lifetime"):
			default:
				return false
			}
		}
	}
	return true
}

// isOneWord reports whether a value of a type, at an offset in a split, is exactly one of its words.
func (f *function) isOneWord(s *split, offset int64, typ *ir.Type) bool {
	word := s.wordAt(offset)
	return word >= 0 && isScalar(typ) && f.bits(typ) == int(s.words[word].Bits)
}

// wordAt returns the index of the word that starts at an offset, or -1.
func (s *split) wordAt(offset int64) int {
	return slices.IndexFunc(s.words, func(word bytecode.Word) bool { return int64(word.Offset) == offset })
}

// callsIntrinsic reports whether an instruction calls llvm.FAMILY.anything.
func callsIntrinsic(instr *ir.Instr, family string) bool {
	callee := instr.CalledFunc()
	return callee != nil && instr.Op == ir.OpCall && strings.HasPrefix(callee.Name(), "llvm."+family+".")
}

// wholeType returns the type of the local that an argument of a memcpy or a memset covers exactly, or nil.
func (f *function) wholeType(call *ir.Instr, arg int) *ir.Type {
	alloca, isInstr := call.Arg(arg).(*ir.Instr)
	if !isInstr || !isSingleAlloca(alloca) {
		return nil
	}
	size, isFixed := call.Arg(2).(ir.ConstInt)
	if !isFixed || size.Uint64() != f.layout.Size(alloca.ElemType) {
		return nil
	}
	return alloca.ElemType
}

func (f *function) isWholeCopy(instr *ir.Instr) bool {
	if !callsIntrinsic(instr, "memcpy") {
		return false
	}
	typ := f.wholeType(instr, 0)
	return typ != nil && typ == f.wholeType(instr, 1)
}

func (f *function) isWholeClearing(instr *ir.Instr) bool {
	return callsIntrinsic(instr, "memset") && f.wholeType(instr, 0) != nil && ir.IsZero(instr.Arg(1))
}

// declareParts makes the variables, so that their hazards can be found.
func (f *function) declareParts(alloca *ir.Instr, s *split) {
	for range s.words {
		s.parts = append(s.parts, f.declareVariable())
	}
	for pointer, offset := range s.pointers {
		// A pointer to no word has no access.
		f.variables[pointer.ID()] = s.parts[max(s.wordAt(offset), 0)]
	}
	f.variables[alloca.ID()].whole = s.parts
}

// keepInMemory takes back the splits that may be read before they are written or used after
// their end, since memory tells better when that is a fault, and then those that lack a partner.
func (f *function) keepInMemory(splits map[ir.Value]*split) {
	hasHazard := func(v *variable) bool { return v.mayBeUnwritten || v.mayBeOutlived }
	isInMemory := func(local ir.Value) bool { return splits[local] == nil }
	var work []ir.Value
	for alloca, s := range splits {
		if slices.ContainsFunc(s.parts, hasHazard) || slices.ContainsFunc(s.partners, isInMemory) {
			work = append(work, alloca)
		}
	}
	for ; len(work) > 0; work = work[1:] {
		s := splits[work[0]]
		if s == nil {
			continue
		}
		for pointer := range s.pointers {
			f.variables[pointer.ID()] = nil
		}
		delete(splits, work[0])
		work = append(work, s.partners...)
	}
}

// partsOf returns the variables that a memcpy or a memset reads and writes.
func (f *function) partsOf(instr *ir.Instr) (read, written []*variable) {
	whole := func(arg int) []*variable {
		if v := f.variableAt(instr.Arg(arg)); v != nil {
			return v.whole
		}
		return nil
	}
	if callsIntrinsic(instr, "memcpy") || callsIntrinsic(instr, "memset") {
		return whole(1), whole(0)
	}
	return nil, nil
}

// moveParts is a memcpy or a memset of a split.
func (f *function) moveParts(from, to []*variable) {
	for i, part := range to {
		if from == nil {
			f.setConstant(part.home, 0)
		} else {
			f.move(part.home, from[i].home, 1)
		}
	}
}

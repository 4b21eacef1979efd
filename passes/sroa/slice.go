package sroa

import (
	"cmp"
	"slices"
	"sort"

	"github.com/heddle-ir/heddle/core/analysis/alias"
	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// A span is the bytes of an alloca from start up to end.
type span struct{ start, end int64 }

func (s span) size() int64 { return s.end - s.start }

// clippedTo returns the bytes that two spans share.
func (s span) clippedTo(other span) span {
	return span{start: max(s.start, other.start), end: min(s.end, other.end)}
}

// A slice is the bytes that an instruction touches through one of its operands.
type slice struct {
	span
	user    *ir.Instr
	operand int
	// canCut says that the access may become several: it copies or fills bytes, or moves an integer.
	canCut bool
	// isPinned says that the access must stay as it is, in memory.
	isPinned bool
}

// The operands of a memcpy, a memmove and a memset. Operand 0 is the callee.
const (
	destinationOperand = 1
	sourceOperand      = 2
	lengthOperand      = 3
)

// copiesIn and copiesOut report whether a slice is the destination of a copy, or its source.
func (s slice) copiesIn() bool {
	return s.operand == destinationOperand && effect.IsIntrinsic(s.user, "memcpy", "memmove")
}

func (s slice) copiesOut() bool { return s.operand == sourceOperand && s.user.Call != nil }

// A survey is all that is done with one alloca.
type survey struct {
	alloca *ir.Instr
	size   int64
	// slices are sorted by their starts.
	slices []slice
	// sliceCount says how many of them each instruction has.
	sliceCount map[*ir.Instr]int
	// addresses are computed from the alloca, each after its operand.
	addresses []*ir.Instr
	// markers start and end the alloca's life, and idle instructions touch no byte of it.
	markers, idle []*ir.Instr
	// choices are the phis and selects that may pick one of the addresses.
	choices []*ir.Instr
	// obstacle, if there is one, keeps the alloca whole, and why says how.
	obstacle *ir.Instr
	why      string
	// reader is a call that may read any of it, and tangle a choice whose result is not just loaded and stored.
	reader, tangle *ir.Instr
}

// An address is a known number of bytes into the alloca.
type address struct {
	*ir.Instr
	offset int64
}

// survey follows an alloca's address to all its uses. It stops at the first obstacle.
func (r *replacement) survey(alloca *ir.Instr, size int64) *survey {
	s := &survey{alloca: alloca, size: size, sliceCount: map[*ir.Instr]int{}}
	for pending := []address{{Instr: alloca}}; len(pending) > 0 && s.obstacle == nil; {
		from := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for use := range from.Uses() {
			user := use.Instr()
			if !isDerivation(user) {
				s.addUse(user, use.Index(), from.offset)
				continue
			}
			var step int64
			isConstant := true
			if user.Op == ir.OpGetElementPtr {
				step, isConstant = pointer.Offset(r.layout, pointer.OperationOf(user))
			}
			if !isConstant && user.HasUses() {
				s.obstruct(user, "indexes it by a value that is not a constant")
			}
			s.addresses = append(s.addresses, user)
			pending = append(pending, address{Instr: user, offset: from.offset + step})
		}
	}
	slices.SortStableFunc(s.slices, func(a, b slice) int { return cmp.Compare(a.start, b.start) })
	s.keepFieldsWhole()
	for n, use := range s.slices {
		if s.sliceCount[use.user] > 1 { // A copy within the alloca has two, which could not be cut alike.
			s.slices[n].isPinned = true
			s.slices[n].canCut = false
		}
	}
	return s
}

// isDerivation reports whether i gives an address in the same object as its pointer operand.
func isDerivation(i *ir.Instr) bool {
	isStep := i.Op == ir.OpGetElementPtr || i.Op == ir.OpBitCast || i.Op == ir.OpAddrSpaceCast
	return isStep && i.Type().IsPointer()
}

// obstruct notes that an instruction keeps the alloca whole. The reason can follow its name in a remark.
func (s *survey) obstruct(obstacle *ir.Instr, why string) {
	s.obstacle = obstacle
	s.why = why
}

// addUse notes what an instruction does with an operand that points some bytes into the alloca.
func (s *survey) addUse(user *ir.Instr, operand int, offset int64) {
	use := slice{span: span{start: offset}, user: user, operand: operand, isPinned: effect.IsVolatile(user)}
	switch {
	case user.Op == ir.OpStore && operand == 0:
		s.obstruct(user, "puts its address in memory")
	case user.Op == ir.OpLoad || user.Op == ir.OpStore:
		use.canCut = effect.IsPlain(user) && user.AccessType().IsInt() && user.AccessType().Bits()%8 == 0
		s.add(use, alias.Of(user).Size)
	case effect.IsIntrinsic(user, "lifetime"):
		s.markers = append(s.markers, user)
	case effect.IsBlockAccess(user) && !effect.IsIntrinsic(user, "memset.pattern"):
		use.canCut = !use.isPinned
		s.add(use, alias.OfArg(user, 0).Size)
	case user.Op == ir.OpPhi || user.Op == ir.OpSelect:
		s.addChoice(use)
	case user.Call != nil && operand > 0 && onlyReads(user, operand-1):
		s.reader = user
	case user.Call != nil:
		s.obstruct(user, "gets its address")
	default:
		s.obstruct(user, "needs its address")
	}
}

// onlyReads reports whether a call neither writes through an input nor keeps it.
func onlyReads(call *ir.Instr, input int) bool {
	return effect.InputAccess(call, input)&ir.WriteAccess == 0 && effect.InputCaptures(call, input) == ir.Captures{}
}

// add completes a slice, of which only the start is known, with its size. That is negative if it is not known.
func (s *survey) add(use slice, size int64) {
	use.end = use.start + size
	switch {
	case size < 0:
		s.obstruct(use.user, "touches a number of bytes that is not a constant")
	case use.start < 0 || use.start > s.size-size:
		s.obstruct(use.user, "is out of its bounds")
	case size == 0 && use.isPinned:
		s.obstruct(use.user, "needs its address")
	case size == 0:
		s.idle = append(s.idle, use.user)
	default:
		s.slices = append(s.slices, use)
		s.sliceCount[use.user]++
	}
}

// addChoice gives a phi or a select the slice of the widest access through its result.
func (s *survey) addChoice(use slice) {
	s.choices = append(s.choices, use.user)
	accesses, areAll := accessesThrough(use.user)
	if !areAll {
		s.tangle = use.user
		return
	}
	size := int64(1)
	for _, access := range accesses {
		size = max(size, alias.Of(access).Size)
	}
	use.isPinned = true
	s.add(use, size)
}

// maxTangle bounds the phis, selects and casts between a choice and its accesses.
const maxTangle = 16

// accessesThrough returns the loads and stores at the address that a choice gives, and whether that is all its use.
func accessesThrough(choice *ir.Instr) (accesses []*ir.Instr, areAll bool) {
	same := []*ir.Instr{choice}
	for n := 0; n < len(same); n++ {
		for use := range same[n].Uses() {
			user := use.Instr()
			isAccess := user.Op == ir.OpLoad || user.Op == ir.OpStore && use.Index() == 1
			isChoice := user.Op == ir.OpPhi || user.Op == ir.OpSelect
			isSame := isChoice || isDerivation(user) && pointer.HasZeroIndices(user)
			switch {
			case isAccess && alias.Of(user).Size >= 0:
				accesses = append(accesses, user)
			case !isSame || len(same) == maxTangle:
				return nil, false
			case !slices.Contains(same, user):
				same = append(same, user)
			}
		}
	}
	return accesses, true
}

// keepFieldsWhole forbids cutting a load or a store that starts or ends inside another access. So an i64 that is
// stored over two i32 is cut, and the i32 are not.
func (s *survey) keepFieldsWhole() {
	reach := make([]int64, len(s.slices)+1) // the furthest end among so many slices
	for n, use := range s.slices {
		reach[n+1] = max(reach[n], use.end)
	}
	isInside := func(offset int64) bool {
		before := sort.Search(len(s.slices), func(n int) bool { return s.slices[n].start >= offset })
		return reach[before] > offset
	}
	for n, use := range s.slices {
		if use.user.Call == nil && (isInside(use.start) || isInside(use.end)) {
			s.slices[n].canCut = false
		}
	}
}

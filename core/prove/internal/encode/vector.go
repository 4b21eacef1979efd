package encode

import (
	"math/bits"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove/internal/term"
)

// laneIndex returns an index that is wide enough to be compared with a number of lanes, and whether it is poison.
func laneIndex(index Lane, lanes int) (wide, isPoison *term.Term) {
	wide = index.Bits.Resize(max(index.Bits.Width, bits.Len(uint(lanes))))
	return wide, index.Poison.Or(wide.Like(lanes).UAtMost(wide))
}

// laneAt returns the lane that an index names, or any if it names none.
func laneAt(v []Lane, index *term.Term) Lane {
	if i, ok := index.Small(); ok && i < len(v) {
		return v[i]
	}
	lane := v[len(v)-1]
	for i := len(v) - 2; i >= 0 && !index.IsConst(); i-- {
		lane = pick(index.Is(i), v[i], lane)
	}
	return lane
}

func (s *side) extractElement(vector Value, index Lane) Lane {
	at, isPoison := laneIndex(index, len(vector))
	return laneAt(vector, at).poisonedIf(isPoison)
}

func (s *side) insertElement(vector Value, element, index Lane) Value {
	at, isPoison := laneIndex(index, len(vector))
	return tabulate(len(vector), func(i int) Lane { return pick(at.Is(i), element, vector[i]).poisonedIf(isPoison) })
}

// shuffle returns the result of shufflevector, given the lanes of both its vectors. Lanes that depend on one undef
// stay tied, but each further copy of a lane has undefs of its own.
func (s *side) shuffle(instr *ir.Instr, lanes Value) Value {
	mask := instr.Operand(2).(ir.Constant)
	isTaken := make([]bool, len(lanes))
	return tabulate(laneCount(instr.Type()), func(i int) Lane {
		element, ok := ir.Element(mask, uint64(i)).(ir.ConstInt)
		if !ok {
			return s.plain(lanes[0].Bits.Like(0)).poisonedIf(s.b.True)
		}
		index := element.Uint64()
		if isTaken[index] {
			return s.anew(Value{lanes[index]})[0]
		}
		isTaken[index] = true
		return lanes[index]
	})
}

// repack returns the same bits in lanes of another width, as they would lie in memory. A lane is poison if any of
// its bits came from one that is.
func (s *side) repack(v Value, width int) Value {
	if s.layout.BigEndian {
		v = slices.Clone(v)
		slices.Reverse(v)
	}
	from := v[0].Bits.Width
	packed := tabulate(len(v)*from/width, func(i int) Lane {
		low, high := i*width, (i+1)*width
		sources := v[low/from : (high-1)/from+1]
		parts := make([]*term.Term, len(sources))
		for j, source := range sources {
			parts[j] = source.Bits
		}
		return s.derived(term.Join(parts).Extract(low%from, width), sources...)
	})
	if s.layout.BigEndian {
		slices.Reverse(packed)
	}
	return packed
}

func (s *side) bitCast(to *ir.Type, v Value) Value {
	if to.Scalar() == ir.PPCFP128 {
		refuse("the type %s", ir.PPCFP128)
	}
	if laneCount(to) == len(v) {
		return v
	}
	return s.repack(v, s.widthOf(to.Scalar()))
}

// maskedLane returns the pointer to a lane in memory, and the bytes that a mask lets be accessed there.
func (s *side) maskedLane(t *ir.Type, pointer Lane, mask Value, lane int) (at Lane, size *term.Term) {
	stride := s.strideWithin(t)
	if mask[lane:lane+1].marks()&undefMark != 0 {
		refuse("a mask that is undef")
	}
	s.exclude(s.active().And(mask[lane].Poison), "no mask of a load or a store is poison")
	isOn := mask[lane].Bits
	return pointer.withBits(pointer.Bits.Plus(lane * int(stride))), isOn.Ite(s.address(stride), s.address(0))
}

func (s *side) maskedLoad(instr *ir.Instr, args []Value) Value {
	t := instr.Type()
	return tabulate(laneCount(t), func(lane int) Lane {
		at, size := s.maskedLane(t, args[0][0], args[1], lane)
		at, isStale := s.access(ir.ReadAccess, at, size, 1)
		return pick(size.Any(), s.load(t.Elem(), s.fixed(Value{at})[0])[0].poisonedIf(isStale), args[2][lane])
	})
}

func (s *side) maskedStore(instr *ir.Instr, args []Value) {
	t := instr.Arg(0).Type()
	for lane := range args[0] {
		at, size := s.maskedLane(t, args[1][0], args[2], lane)
		s.store(t.Elem(), args[0][lane:lane+1], at, size, 1)
	}
}

// reduce returns the result of llvm.vector.reduce with an operation such as "add" or "smax".
func (s *side) reduce(name string, instr *ir.Instr, args []Value) Lane {
	flags := s.flagsOf(instr)
	instructions := map[string]ir.Opcode{
		"add": ir.OpAdd, "mul": ir.OpMul, "and": ir.OpAnd, "or": ir.OpOr, "xor": ir.OpXor,
		"fadd": ir.OpFAdd, "fmul": ir.OpFMul,
	}
	floatExtremes := map[string]string{
		"fmin": "minnum", "fmax": "maxnum", "fminimum": "minimum", "fmaximum": "maximum",
	}
	lanes := slices.Concat(args...)
	if len(lanes) == 1 {
		return s.fastMath(instr, lanes)[0]
	}
	if instructions[name] != 0 && flags.Has(ir.NoInfs) && !flags.Has(ir.NoNaNs) {
		return s.reduceFinite(instructions[name], s.floatsOf(instr.Type(), flags), lanes)
	}
	total := lanes[0]
	for _, lane := range lanes[1:] {
		switch {
		case instructions[name] != 0:
			o := operation{op: instructions[name], flags: flags, from: instr.Type(), to: instr.Type()}
			total = s.operate(o, []Value{{total}, {lane}})[0]
		case floatExtremes[name] != "":
			f := s.floatsOf(instr.Type(), flags)
			signals := f.IsSignalling(total.Bits).Or(f.IsSignalling(lane.Bits))
			s.doubt(s.active().And(signals), "the order in which a reduction meets a signalling NaN")
			if !s.isSource() && len(lanes) > 2 && !flags.Has(ir.NoNaNs) && !signals.IsZero() {
				s.assume("no reduction in the target meets a signalling NaN")
			}
			total = f.intrinsic(floatExtremes[name], []Lane{total, lane})
		default:
			total = s.derived(extreme(name, total.Bits, lane.Bits), total, lane)
		}
	}
	return total
}

// reduceFinite returns a sum or a product under ninf without nnan. The flag speaks of the arguments and the result. A
// partial result may be infinite and the last a NaN, which LLVM makes poison all the same when it expands the call.
func (s *side) reduceFinite(op ir.Opcode, f floats, lanes Value) Lane {
	step := operation{op: op, flags: f.flags &^ ir.NoInfs, from: f.t, to: f.t}
	total := lanes[0]
	overflows := s.b.False
	for _, lane := range lanes[1:] {
		overflows = overflows.Or(f.breaks(total.Bits))
		total = s.operate(step, []Value{{total}, {lane}})[0]
	}
	total = total.poisonedIf(f.breaks(bitsOf(lanes)...)).poisonedIf(f.breaks(total.Bits))
	s.doubt(s.active().And(overflows).AndNot(total.Poison), "'ninf' on the partial results of a reduction")
	return total
}

package eval

import (
	"math/big"
	"math/bits"

	"github.com/heddle-ir/heddle/core/ir"
)

// An Intrinsic takes the arguments of a call, and gives its result. Those that
// end in ".with.overflow" give two: the value, and whether it wrapped. The result
// of scmp and ucmp is an i2, which the caller extends by its sign.
type Intrinsic func(args ...Int) []Int

// LookUp returns an intrinsic on integers by a name such as "uadd.sat" or "ctpop", or nil.
func LookUp(name string) Intrinsic {
	compute := intrinsics[name]
	if compute == nil {
		return nil
	}
	return func(args ...Int) []Int {
		results := compute(args...)
		for i := range results {
			results[i] = results[i].inheriting(args...)
		}
		return results
	}
}

// intrinsics need not pass on the poison of their arguments, since LookUp does.
var intrinsics = map[string]Intrinsic{
	"sadd.with.overflow": withOverflow((*big.Int).Add, signed),
	"uadd.with.overflow": withOverflow((*big.Int).Add, unsigned),
	"ssub.with.overflow": withOverflow((*big.Int).Sub, signed),
	"usub.with.overflow": withOverflow((*big.Int).Sub, unsigned),
	"smul.with.overflow": withOverflow((*big.Int).Mul, signed),
	"umul.with.overflow": withOverflow((*big.Int).Mul, unsigned),

	"sadd.sat": saturating((*big.Int).Add, signed),
	"uadd.sat": saturating((*big.Int).Add, unsigned),
	"ssub.sat": saturating((*big.Int).Sub, signed),
	"usub.sat": saturating((*big.Int).Sub, unsigned),
	"sshl.sat": saturatingShift(signed),
	"ushl.sat": saturatingShift(unsigned),

	"smax": extreme(ir.IntSGT),
	"smin": extreme(ir.IntSLT),
	"umax": extreme(ir.IntUGT),
	"umin": extreme(ir.IntULT),
	"scmp": threeWay(signed),
	"ucmp": threeWay(unsigned),
	"abs":  absolute,

	"ctpop": countOnes,
	"ctlz":  countZeros(func(x Int) int { return x.width - x.bits.BitLen() }),
	"cttz":  countZeros(func(x Int) int { return int(x.bits.TrailingZeroBits()) }),

	"bitreverse": permuting(func(bit, width int) int { return width - 1 - bit }),
	"bswap":      permuting(func(bit, width int) int { return width - 8 - bit/8*8 + bit%8 }),
	"fshl":       funnel(func(places, width uint) uint { return width - places }),
	"fshr":       funnel(func(places, _ uint) uint { return places }),
}

func withOverflow(o operation, r reading) Intrinsic {
	return func(args ...Int) []Int {
		x, y := args[0], args[1]
		exact := o.exactly(x, y, r)
		return []Int{Wrap(x.width, exact), Bool(!fits(exact, x.width, r))}
	}
}

func saturating(o operation, r reading) Intrinsic {
	return func(args ...Int) []Int {
		x, y := args[0], args[1]
		return []Int{saturate(o.exactly(x, y, r), x.width, r)}
	}
}

func saturatingShift(r reading) Intrinsic {
	return func(args ...Int) []Int {
		places, isWide := distance(args[1])
		shifted := saturating(leftBy(places), r)(args...)[0]
		return []Int{shifted.poisonedIf(isWide, WideShift)}
	}
}

func extreme(better ir.Predicate) Intrinsic {
	return func(args ...Int) []Int {
		x, y := args[0], args[1]
		return []Int{Select(Compare(better, 0, x, y), x, y)}
	}
}

func threeWay(r reading) Intrinsic {
	return func(args ...Int) []Int {
		order := args[0].as(r).Cmp(args[1].as(r))
		return []Int{Wrap(2, big.NewInt(int64(order)))}
	}
}

// absolute is abs, whose second argument promises that the first can be negated.
func absolute(args ...Int) []Int {
	x, isPromised := args[0], !args[1].IsZero()
	magnitude := new(big.Int).Abs(x.Signed())
	overflows := !fits(magnitude, x.width, signed)
	return []Int{Wrap(x.width, magnitude).poisonedIf(isPromised && overflows, SignedOverflow)}
}

func countOnes(args ...Int) []Int {
	count := 0
	for _, word := range args[0].bits.Bits() {
		count += bits.OnesCount(uint(word))
	}
	return []Int{Word(args[0].width, uint64(count))}
}

// countZeros is ctlz or cttz, whose second argument promises that the first is not 0.
func countZeros(count func(nonzero Int) int) Intrinsic {
	return func(args ...Int) []Int {
		x, isPromised := args[0], !args[1].IsZero()
		if x.IsZero() {
			return []Int{Word(x.width, uint64(x.width)).poisonedIf(isPromised, ZeroOperand)}
		}
		return []Int{Word(x.width, uint64(count(x)))}
	}
}

// permuting is an intrinsic that moves bits, given where each bit of the result comes from.
func permuting(source func(bit, width int) int) Intrinsic {
	return func(args ...Int) []Int {
		x, z := args[0], new(big.Int)
		for bit := x.width - 1; bit >= 0; bit-- {
			z.SetBit(z, bit, x.bits.Bit(source(bit, x.width)))
		}
		return []Int{Wrap(x.width, z)}
	}
}

// funnel joins two arguments and takes one's width of bits from the middle, given where those start.
func funnel(start func(places, width uint) uint) Intrinsic {
	return func(args ...Int) []Int {
		high, low, by := args[0], args[1], args[2]
		width := uint(high.width)
		joined := new(big.Int).Lsh(high.bits, width)
		joined.Or(joined, low.bits)
		places := new(big.Int).Mod(by.bits, big.NewInt(int64(width)))
		return []Int{Wrap(high.width, joined.Rsh(joined, start(uint(places.Uint64()), width)))}
	}
}

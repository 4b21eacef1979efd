package arith

import (
	"math/big"
	"math/bits"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/softfloat"
)

// An integer is a width, and the operations on numbers of that width.
type integer int

func (w integer) power(less int) *big.Int { return new(big.Int).Lsh(big.NewInt(1), uint(int(w)-less)) }

// operand returns the n'th of several operands.
func (w integer) operand(in []uint64, n int, signed bool) *big.Int {
	x := softfloat.Join(in[n*Words(int(w)):][:Words(int(w))])
	if signed && x.BitLen() == int(w) {
		x.Sub(x, w.power(0))
	}
	return x
}

func (w integer) put(x *big.Int, out []uint64) {
	softfloat.Split(new(big.Int).Mod(x, w.power(0)), out[:Words(int(w))])
}

// clamp returns the number of this width that is nearest to x.
func (w integer) clamp(x *big.Int, signed bool) *big.Int {
	least, most := new(big.Int), w.power(int(Bit(signed)))
	if signed {
		least.Neg(most)
	}
	if most.Sub(most, big.NewInt(1)); x.Cmp(most) > 0 {
		return most
	} else if x.Cmp(least) < 0 {
		return least
	}
	return x
}

// distance is how far to shift. A shift past the width is poison, so any will do.
func (w integer) distance(y *big.Int) uint { return uint(y.Uint64() % uint64(w)) }

// exact has the operations that are done on unbounded integers. The result
// may share the storage of x.
var exact = map[string]func(w integer, x, y *big.Int) *big.Int{
	"add": method((*big.Int).Add), "sub": method((*big.Int).Sub), "mul": method((*big.Int).Mul),
	"div": method((*big.Int).Quo), "rem": method((*big.Int).Rem),
	"and": method((*big.Int).And), "or": method((*big.Int).Or), "xor": method((*big.Int).Xor),
	"shl": func(w integer, x, y *big.Int) *big.Int { return x.Lsh(x, w.distance(y)) },
	"shr": func(w integer, x, y *big.Int) *big.Int { return x.Rsh(x, w.distance(y)) },
}

func method(f func(z, x, y *big.Int) *big.Int) func(integer, *big.Int, *big.Int) *big.Int {
	return func(_ integer, x, y *big.Int) *big.Int { return f(x, x, y) }
}

// Integer returns a binary instruction or an intrinsic on integers of any
// width, by a name such as "sdiv", "uadd.sat" or "ctpop". It returns nil if
// there is none.
func Integer(name string, width int) Func {
	if f := bitwise(name, width); f != nil || name == "" {
		return f
	}
	name, variant, _ := strings.Cut(name, ".")
	signed := false
	if exact[name] == nil && name != "" {
		name, signed = name[1:], name[0] == 's' || name[0] == 'a'
	}
	operation, w := exact[name], integer(width)
	if operation == nil || variant != "" && variant != "sat" && variant != "with.overflow" {
		return nil
	}
	return func(in, out []uint64) error {
		x, y := w.operand(in, 0, signed), w.operand(in, 1, signed)
		if name == "div" || name == "rem" {
			if y.Sign() == 0 {
				return ErrZeroDivisor
			} else if quotient := new(big.Int).Quo(x, y); w.clamp(quotient, signed) != quotient {
				return ErrQuotient
			}
		}
		z := operation(w, x, y)
		switch variant {
		case "sat":
			z = w.clamp(z, signed)
		case "with.overflow":
			out[Words(width)] = Bit(w.clamp(z, signed) != z)
		}
		w.put(z, out)
		return nil
	}
}

// relations has each predicate of icmp as the fcmp that tests the same.
var relations = map[ir.Predicate]ir.Predicate{
	ir.IntEQ: ir.FloatOEQ, ir.IntNE: ir.FloatONE,
	ir.IntULT: ir.FloatOLT, ir.IntULE: ir.FloatOLE, ir.IntUGT: ir.FloatOGT, ir.IntUGE: ir.FloatOGE,
	ir.IntSLT: ir.FloatOLT, ir.IntSLE: ir.FloatOLE, ir.IntSGT: ir.FloatOGT, ir.IntSGE: ir.FloatOGE,
}

// Order returns icmp on integers of any width.
func Order(predicate ir.Predicate, width int) Func {
	w, signed, wanted := integer(width), predicate >= ir.IntSGT, uint64(relations[predicate])
	return func(in, out []uint64) error {
		order := w.operand(in, 0, signed).Cmp(w.operand(in, 1, signed))
		out[0] = Bit(Relation(float64(order), 0)&wanted != 0)
		return nil
	}
}

// Resize returns the truncation or extension of an integer.
func Resize(from, to int, signed bool) Func {
	return func(in, out []uint64) error {
		integer(to).put(integer(from).operand(in, 0, signed), out)
		return nil
	}
}

// counts has the intrinsics that count the bits of their operand.
var counts = map[string]func(x []uint64, width int) int{
	"ctpop": func(x []uint64, _ int) (count int) {
		for _, word := range x {
			count += bits.OnesCount64(word)
		}
		return count
	},
	"ctlz": func(x []uint64, width int) (count int) {
		count = width
		for i, word := range x {
			if word != 0 {
				count = width - 64*i - bits.Len64(word)
			}
		}
		return count
	},
	"cttz": func(x []uint64, width int) int {
		for i, word := range x {
			if word != 0 {
				return 64*i + bits.TrailingZeros64(word)
			}
		}
		return width
	},
}

// permutations says, for the intrinsics that move bits, where bit i comes from.
var permutations = map[string]func(i, width int) int{
	"bitreverse": func(i, width int) int { return width - 1 - i },
	"bswap":      func(i, width int) int { return width - 8 - i&^7 + i&7 },
}

func bitwise(name string, width int) Func {
	words := Words(width)
	if count := counts[name]; count != nil {
		return func(in, out []uint64) error {
			clear(out)
			out[0] = uint64(count(in[:words], width))
			return nil
		}
	}
	if source := permutations[name]; source != nil {
		return func(in, out []uint64) error {
			clear(out)
			for i := range width {
				from := source(i, width)
				out[i/64] |= in[from/64] >> (from % 64) & 1 << (i % 64)
			}
			return nil
		}
	}
	return nil
}

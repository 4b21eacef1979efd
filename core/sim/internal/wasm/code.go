// Package wasm writes the little of WebAssembly that package tier needs, as bytes
// (binary.go) and as text (text.go). Nothing here is validated: the host does that.
//
// WebAssembly is a stack machine, so an expression is the code of its operands and then
// its instruction. Do("i32.add", Get("x"), Const32(1)) is
//
//	local.get $x
//	i32.const 1
//	i32.add
package wasm

import (
	"slices"
	"strings"
)

// A Type is that of a value, by its name.
type Type string

// The types.
const (
	I32 Type = "i32"
	I64 Type = "i64"
	F32 Type = "f32"
	F64 Type = "f64"
)

// Op returns the name of an instruction on a type: I64.Op("load") is "i64.load".
func (t Type) Op(name string) string { return string(t) + "." + name }

// An Instr is an instruction, by its name in the text format. Locals, labels and functions go by name too.
type Instr struct {
	Op    string
	Names []string
	// Number is a constant, or the offset of an access.
	Number int64
	// Origin means something to whoever made the instruction.
	Origin uint32
	// IsLikely is the hint that an "if" nearly always takes its first arm.
	IsLikely bool
}

// Code is a sequence of instructions.
type Code []Instr

// Do applies an instruction that has no immediate to some operands.
func Do(op string, operands ...Code) Code {
	if folded := fold(op, operands); folded != nil {
		return folded
	}
	return With(Instr{Op: op}, operands...)
}

// With applies any instruction to some operands.
func With(in Instr, operands ...Code) Code {
	length := 1
	for _, operand := range operands {
		length += len(operand)
	}
	code := make(Code, 0, length)
	for _, operand := range operands {
		code = append(code, operand...)
	}
	return append(code, in)
}

// Named applies an instruction that names one thing, such as a label.
func Named(op, name string, operands ...Code) Code {
	return With(Instr{Op: op, Names: []string{name}}, operands...)
}

// Access is a load or a store at an offset from its first operand.
func Access(op string, offset uintptr, operands ...Code) Code {
	return With(Instr{Op: op, Number: int64(offset)}, operands...)
}

// Const32 is an i32.
func Const32[Integer ~int | ~uint8 | ~uint32 | ~uint64 | ~uintptr](n Integer) Code {
	return Code{{Op: "i32.const", Number: int64(int32(n))}}
}

// Const64 is an i64.
func Const64(n uint64) Code { return Code{{Op: "i64.const", Number: int64(n)}} }

// ConstF64 is the f64 that has some bits.
func ConstF64(bits uint64) Code { return Code{{Op: "f64.const", Number: int64(bits)}} }

// Get is the value of a local.
func Get(local string) Code { return Named("local.get", local) }

// Set assigns a local.
func Set(local string, value Code) Code { return Named("local.set", local, value) }

// If runs a body if a condition is not 0.
func If(condition Code, body ...Code) Code {
	return slices.Concat(Do("if", condition), slices.Concat(body...), Do("end"))
}

// Rarely is If for a condition that seldom holds.
func Rarely(condition Code, body ...Code) Code {
	return slices.Concat(IfRarely(condition), slices.Concat(body...), Do("end"))
}

// IfRarely starts an "if" whose condition seldom holds. Its body is the second arm, and the first is empty. Where the
// two meet, wazero 1.12 keeps in registers what the first has there, and forgets its checks unless both are written.
func IfRarely(condition Code) Code { return slices.Concat(IfLikely(Not(condition)), Do("else")) }

// IfLikely starts an "if" whose condition nearly always holds.
func IfLikely(condition Code) Code { return With(Instr{Op: "if", IsLikely: true}, condition) }

// BranchIf is a br_if that is seldom taken. wazero 1.12 computes a truth
// value for that instruction, but for an "if" it uses the flags.
func BranchIf(label string, condition Code) Code { return Rarely(condition, Named("br", label)) }

// opposites has pairs of comparisons of integers, of which just one holds.
var opposites = [][2]string{
	{"eq", "ne"}, {"lt_s", "ge_s"}, {"lt_u", "ge_u"}, {"gt_s", "le_s"}, {"gt_u", "le_u"},
}

// Not returns a condition that is 0 just if another is not.
func Not(condition Code) Code {
	last := len(condition) - 1
	operands := condition[:last]
	t, name, _ := strings.Cut(condition[last].Op, ".")
	switch {
	case name == "eqz" && Type(t) == I32:
		return slices.Clone(operands)
	case name == "eqz":
		return Do("i64.ne", operands, Const64(0))
	case Type(t) == I32 || Type(t) == I64:
		for _, pair := range opposites {
			if i := slices.Index(pair[:], name); i >= 0 {
				return Do(Type(t).Op(pair[1-i]), operands)
			}
		}
	}
	return Do("i32.eqz", condition)
}

// A Local is a parameter or a variable.
type Local struct {
	Name string
	Type Type
}

// A Function returns an i32.
type Function struct {
	Name string
	// The first Params of the Locals are its parameters.
	Locals   []Local
	Params   int
	Body     Code
	Exported bool
}

// A Module is functions on the memory that it imports as "host" "mem".
type Module []Function

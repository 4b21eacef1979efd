package spirv

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// convert lowers convert_<type>[_sat][_<rounding>].
func (s *site) convert(name string) ir.Value {
	s.takes(1, 1)
	x := s.args[0]
	to := s.call.Type()
	toUnsigned := strings.HasPrefix(name, "convert_u")
	from := kindLetter(x.Type(), s.isUnsigned(0))
	into := kindLetter(to, toUnsigned)

	postfixes, isNamedRight := strings.CutPrefix(name, "convert_"+typeName(to, toUnsigned))
	rounding, saturates := strings.CutPrefix(postfixes, "_sat")
	s.require(isNamedRight && (rounding == "" || slices.Contains(roundingPostfixes, rounding)))

	var operation string
	betweenIntegers := from != "F" && into != "F"
	switch {
	case betweenIntegers && saturates && from != into:
		operation = "SatConvert" + from + "To" + into
		postfixes = ""
	case x.Type() == to:
		return x
	case betweenIntegers:
		operation = from + "Convert"
		postfixes = strings.TrimSuffix(postfixes, rounding) // Integers need no rounding.
	case from == into:
		operation = "FConvert"
	default:
		operation = "Convert" + from + "To" + into
	}
	return s.emit(operation+"_R"+typeName(to, toUnsigned)+postfixes, to, x)
}

// kindLetter is how the names of conversions tell floats, unsigned and signed integers apart.
func kindLetter(t *ir.Type, unsigned bool) string {
	switch {
	case t.Scalar().IsFloat():
		return "F"
	case unsigned:
		return "U"
	}
	return "S"
}

package spirv

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// convert lowers convert_<type>[_sat][_<rounding>].
func (s *site) convert(name string) ir.Value {
	s.takes(1, 1)
	x, to := s.args[0], s.call.Type()
	toUnsigned, fromUnsigned := strings.HasPrefix(name, "convert_u"), s.isUnsigned(0)
	postfixes, isNamedRight := strings.CutPrefix(name, "convert_"+typeName(to, toUnsigned))
	rounding, saturates := strings.CutPrefix(postfixes, "_sat")
	s.require(isNamedRight && (rounding == "" || slices.Contains(roundingPostfixes, rounding)))

	from, into := kindLetter(x.Type(), fromUnsigned), kindLetter(to, toUnsigned)
	var operation string
	switch betweenIntegers := from != "F" && into != "F"; {
	case betweenIntegers && saturates && from != into:
		operation, postfixes = "SatConvert"+from+"To"+into, ""
	case x.Type() == to:
		return x
	case betweenIntegers:
		operation, postfixes = from+"Convert", strings.TrimSuffix(postfixes, rounding)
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

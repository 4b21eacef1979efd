package sema

import (
	"cmp"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// checkFormat compares the arguments of printf, scanf and their kin with a literal format.
func (c *Checker) checkFormat(name string, t *types.Type, args []ast.Expr) {
	scans := strings.HasSuffix(name, "scanf")
	prints := strings.HasSuffix(name, "printf")
	if !scans && !prints || !t.Variadic || len(t.Params) == 0 {
		return
	}
	format, isLiteral := ast.WithoutImplicitCasts(args[len(t.Params)-1]).(*ast.String)
	// With a '$', as in "%2$d", the arguments are not used in order.
	if !isLiteral || !format.T.Elem.IsCharacter() || strings.Contains(format.Data, "$") {
		return
	}
	f := formatCheck{Checker: c, scans: scans, at: format.At, args: args[len(t.Params):]}
	rest, _, _ := strings.Cut(format.Data, "\x00")
	for {
		start := strings.IndexByte(rest, '%')
		if start < 0 {
			break
		}
		length, ok := f.conversion(rest[start:])
		if !ok {
			return
		}
		rest = rest[start+length:]
	}
	if len(f.args) > 0 {
		c.Warnf(f.args[0].Range(), "this argument is not used by the format string")
	}
}

// A formatCheck is the arguments that a format has still to use.
type formatCheck struct {
	*Checker
	// scans is true for scanf, and false for printf.
	scans bool
	at    diag.Range
	args  []ast.Expr
}

// conversion checks the specification that starts a text, and returns its length. It returns false if what follows
// can no longer be matched with the arguments. In "%-8.3lf", the flags are "-8.3", the size "l" and the letter 'f'.
func (f *formatCheck) conversion(text string) (length int, ok bool) {
	afterFlags := strings.TrimLeft(text[1:], "-+ #'I0123456789.*")
	flags := text[1 : len(text)-len(afterFlags)]
	// To scanf, an m asks for memory from malloc. To printf, it is the conversion of errno.
	allocates := f.scans && strings.HasPrefix(afterFlags, "m")
	if allocates {
		afterFlags = afterFlags[1:]
	}
	rest := strings.TrimLeft(afterFlags, "hlLqjzZt")
	if strings.HasPrefix(rest, "w") { // C23's w32 and wf32.
		rest = strings.TrimLeft(strings.TrimPrefix(rest[1:], "f"), "0123456789")
	}
	size := afterFlags[:len(afterFlags)-len(rest)]
	if rest == "" {
		f.Warnf(f.at, "the format string ends in an incomplete conversion; write '%%%%' for a percent sign")
		return 0, false
	}
	length = len(text) - len(rest) + 1
	spec := text[:length]
	letter := rest[0]
	if letter == '[' {
		// A bracket at the start of a set is a member of it.
		members := strings.TrimPrefix(strings.TrimPrefix(rest[1:], "^"), "]")
		_, after, _ := strings.Cut(members, "]")
		length = len(text) - len(after)
	}
	want := f.wanted(size, letter)
	if allocates && want != nil {
		want = types.PointerTo(want)
	}
	isDiscarded := f.scans && strings.Contains(flags, "*")
	switch {
	case letter == '%' || letter == 'm' || isDiscarded:
		return length, true
	case want == nil:
		f.Warnf(f.at, "invalid conversion %q in the format string", spec)
		return 0, false
	}
	for range strings.Count(flags, "*") { // To printf, a star takes the width or the precision from an argument.
		f.take(spec, types.Int)
	}
	return length, f.take(spec, want)
}

// integerSizes has the signed type that each size stands for.
var integerSizes = map[string]types.Kind{
	"": types.IntKind, "hh": types.SCharKind, "h": types.ShortKind,
	"l": types.LongKind, "j": types.LongKind, "z": types.LongKind, "Z": types.LongKind, "t": types.LongKind,
	"ll": types.LongLongKind, "q": types.LongLongKind, "L": types.LongLongKind,
	"w8": types.SCharKind, "w16": types.ShortKind, "w32": types.IntKind, "w64": types.LongKind,
	"wf8": types.SCharKind, "wf16": types.LongKind, "wf32": types.LongKind, "wf64": types.LongKind,
}

// wanted returns the type of argument that a conversion takes, or nil.
func (f *formatCheck) wanted(size string, letter byte) *types.Type {
	is := func(letters string) bool { return strings.IndexByte(letters, letter) >= 0 }
	integer, isIntegerSize := integerSizes[size]
	var t *types.Type
	switch {
	case is("din") && isIntegerSize:
		t = types.Basic(integer)
	case is("uoxXbB") && isIntegerSize:
		t = types.Basic(integer).Unsigned()
	case is("fFeEgGaA") && (size == "L" || size == "ll"):
		t = types.LongDouble
	case is("fFeEgGaA") && size == "l":
		t = types.Double
	case is("fFeEgGaA"):
		t = types.Float
	case is("cs[") && size == "l" || is("CS"):
		t = types.Int
	case is("cs["):
		t = types.Char
	case is("p"):
		t = types.VoidPointer
	default:
		return nil
	}
	if f.scans || is("sSn") {
		return types.PointerTo(t)
	}
	return t.PromotedArgument()
}

// take uses up an argument for a specification. It returns false if there is none.
func (f *formatCheck) take(spec string, want *types.Type) bool {
	if len(f.args) == 0 {
		f.Warnf(f.at, "the format string has no argument for '%s'", spec)
		return false
	}
	arg := f.args[0]
	f.args = f.args[1:]
	if !fitsConversion(arg.Type(), want) {
		written := ast.WithoutImplicitCasts(arg)
		advice := cmp.Or(remedy(written, want), f.suggestion(written.Type()))
		f.Warnf(arg.Range(), "'%s' takes %s, but the argument has type %s%s",
			spec, want.Quoted(), written.Type().Unqualified().Quoted(), advice)
	}
	return true
}

// fitsConversion lets signedness pass, and long for long long.
func fitsConversion(have, want *types.Type) bool {
	if have.IsPointer() && want.IsPointer() {
		return have.Elem.IsVoid() || want.Elem.IsVoid() || fitsConversion(have.Elem, want.Elem)
	}
	return have.Kind == want.Kind || have.IsInteger() && want.IsInteger() && have.Size() == want.Size()
}

var usualConversions = map[types.Kind]string{
	types.CharKind: "c",
	types.IntKind:  "d", types.LongKind: "ld", types.LongLongKind: "lld",
	types.UIntKind: "u", types.ULongKind: "lu", types.ULongLongKind: "llu",
	types.FloatKind: "f", types.DoubleKind: "f", types.LongDoubleKind: "Lf",
}

// suggestion returns the end of a message that names the conversion for a type, or "".
func (f *formatCheck) suggestion(t *types.Type) string {
	if t.IsArray() && t.Elem.IsCharacter() {
		return "; use '%s'"
	}
	t = t.Decayed()
	if f.scans != t.IsPointer() {
		return ""
	}
	if f.scans {
		t = t.Elem
	}
	letters := usualConversions[t.Kind]
	switch {
	case letters == "":
		return ""
	case t.Alias == "size_t":
		letters = "zu"
	case f.scans && t.Kind == types.DoubleKind:
		letters = "lf"
	}
	return "; use '%" + letters + "'"
}

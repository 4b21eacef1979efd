package sema

import (
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// A builtinCall is a call of a builtin whose arguments are all valid expressions.
type builtinCall struct {
	*Checker
	name token.Token
	args []ast.Expr
	at   diag.Range
}

// IsBuiltin reports whether a name is that of a builtin function.
func IsBuiltin(name string) bool { return builtinFor(name) != nil }

// builtinFor returns what checks a call of a builtin, or nil.
func builtinFor(name string) func(*builtinCall) ast.Expr {
	if form, isAtomic := atomicFormOf(name); isAtomic {
		return func(b *builtinCall) ast.Expr { return b.atomic(form) }
	}
	name, hasPrefix := strings.CutPrefix(name, "__builtin_")
	if !hasPrefix {
		return nil
	}
	if check := genericBuiltin(name); check != nil {
		return check
	}
	if signature, isLibrary := libraryBuiltins[name]; isLibrary {
		return func(b *builtinCall) ast.Expr { return b.library(name, signature) }
	}
	for suffix, letters := range sizeSuffixes {
		family, hasSuffix := strings.CutSuffix(name, suffix)
		if signature, isKnown := typedBuiltins[family]; hasSuffix && isKnown && (suffix == "" || strings.ContainsAny(signature, "U#")) {
			signature = strings.NewReplacer("U", letters[:1], "#", letters[1:]).Replace(signature)
			return func(b *builtinCall) ast.Expr { return b.typed(family, signature) }
		}
	}
	return nil
}

// A signature has a letter for the result and one for each parameter, and a dot if more may follow.
var signatureTypes = map[rune]*types.Type{
	'v': types.Void, 'i': types.Int, 'l': types.Long, 'h': types.UShort, 'u': types.UInt, 'z': types.Size,
	'f': types.Float, 'd': types.Double, 'e': types.LongDouble, 'a': types.VaList.Decayed(),
	'p': types.VoidPointer, 'P': types.PointerTo(types.Void.Qualified(types.Const)),
	's': types.PointerTo(types.Char), 'S': types.PointerTo(types.Char.Qualified(types.Const)),
}

// typedBuiltins have fixed types. In a family, U and # are the unsigned and the floating type of the suffix.
var typedBuiltins = map[string]string{
	"clz": "iU", "ctz": "iU", "popcount": "iU", "parity": "iU", "ffs": "iU", "bswap16": "hh", "bswap32": "uu", "bswap64": "zz",
	"inf": "#", "huge_val": "#", "nan": "#S", "fabs": "##",
	"expect": "lll", "assume": "vi", "assume_aligned": "pPz.", "prefetch": "vP.", "unreachable": "v", "trap": "v",
	"alloca": "pz", "va_start": "va.", "va_end": "va", "va_copy": "vaa",
}

var sizeSuffixes = map[string]string{"": "ud", "f": "uf", "l": "ze", "ll": "ze"}

// libraryBuiltins are calls of the C library that need no header.
var libraryBuiltins = map[string]string{
	"abort": "v", "exit": "vi", "malloc": "pz", "calloc": "pzz", "realloc": "ppz", "free": "vp", "abs": "ii", "labs": "ll",
	"memcpy": "ppPz", "memmove": "ppPz", "memset": "ppiz", "memcmp": "iPPz", "strlen": "zS", "strcmp": "iSS",
	"strncmp": "iSSz", "strcpy": "ssS", "strncpy": "ssSz", "strcat": "ssS", "strchr": "sSi",
	"printf": "iS.", "sprintf": "isS.", "snprintf": "iszS.", "puts": "iS", "putchar": "ii",
	"sqrt": "dd", "sqrtf": "ff", "sin": "dd", "cos": "dd", "exp": "dd", "log": "dd", "pow": "ddd", "floor": "dd", "ceil": "dd",
	"fmin": "ddd", "fmax": "ddd", "copysign": "ddd",
}

func funcOf(signature string) *types.Type {
	letters, variadic := strings.CutSuffix(signature, ".")
	t := types.FuncOf(signatureTypes[rune(letters[0])])
	for _, letter := range letters[1:] {
		t.Params = append(t.Params, signatureTypes[letter])
	}
	t.Variadic = variadic
	return t
}

func (b *builtinCall) library(name, signature string) ast.Expr {
	symbol := b.linked[name]
	if symbol == nil {
		symbol = &ast.Symbol{Name: name, Kind: ast.Function, Type: funcOf(signature), Range: b.name.Range, Linkage: ast.External}
		b.linked[name] = symbol
	}
	return b.Call(b.Ref(symbol, b.name.Range), b.args, b.at)
}

func (b *builtinCall) node(name string, t *types.Type, v constant.Value) ast.Expr {
	return &ast.Builtin{Info: b.info(t, b.at, v, b.args...), Name: name, Args: b.args}
}

func (b *builtinCall) symbol() *ast.Symbol { return &ast.Symbol{Name: b.name.Text} }

// takes reports a wrong number of arguments, and makes operands of them.
func (b *builtinCall) takes(count int) bool {
	for i, arg := range b.args {
		b.args[i] = b.Rvalue(arg)
	}
	return b.checkArgumentCount(&types.Type{Params: make([]*types.Type, count)}, b.args, b.symbol(), b.at) && !anyBad(b.args...)
}

func (b *builtinCall) typed(family, signature string) ast.Expr {
	t := funcOf(signature)
	if !b.convertArguments(t, b.args, b.symbol(), b.at) {
		return Bad(b.at)
	}
	switch function := b.Function(); {
	case family == "inf" || family == "huge_val":
		return b.Literal(constant.Float(t.Elem, constant.RealOf(math.Inf(1))), t.Elem, b.at)
	case family == "nan":
		return b.Literal(constant.Float(t.Elem, constant.RealOf(math.NaN())), t.Elem, b.at)
	case family == "va_start" && (function == nil || !function.Type.Variadic):
		return b.fail(b.at, "'va_start' can be used only in a function that takes '...'")
	case family == "va_start":
		b.args = b.args[:1]
	case len(b.args) > 0 && b.args[0].Const().IsInteger():
		return b.node(family, t.Elem, foldBits(family, b.args[0], t.Elem))
	}
	return b.node(family, t.Elem, unknown)
}

// foldBits works out the builtins that programs use in constants.
func foldBits(family string, arg ast.Expr, t *types.Type) constant.Value {
	x, spare := uint64(arg.Const().Int64()), 64-arg.Type().Bits()
	var n int
	switch {
	case family == "popcount":
		n = bits.OnesCount64(x)
	case family == "clz" && x != 0:
		n = bits.LeadingZeros64(x) - spare
	case family == "ctz" && x != 0:
		n = bits.TrailingZeros64(x)
	default:
		return unknown
	}
	return constant.Int(t, int64(n)).Loosened(arg.Const().Loose)
}

// genericBuiltin returns what checks a builtin that takes several types, or nil.
func genericBuiltin(name string) func(*builtinCall) ast.Expr {
	switch name {
	case "constant_p":
		return (*builtinCall).isConstant
	case "choose_expr":
		return (*builtinCall).choose
	case "complex":
		return func(b *builtinCall) ast.Expr { return b.onFloats(name, 2) }
	case "isnan", "isinf", "isfinite", "isnormal", "signbit", "isinf_sign":
		return func(b *builtinCall) ast.Expr { return b.onFloats(name, 1) }
	case "isgreater", "isgreaterequal", "isless", "islessequal", "islessgreater", "isunordered":
		return func(b *builtinCall) ast.Expr { return b.onFloats(name, 2) }
	case "add_overflow", "sub_overflow", "mul_overflow":
		return func(b *builtinCall) ast.Expr { return b.overflow(name) }
	}
	// The forms for one type, such as smull_overflow, need nothing of their own.
	if stem, isOverflow := strings.CutSuffix(name, "_overflow"); isOverflow && len(stem) >= 4 && len(stem) <= 6 {
		if strings.ContainsAny(stem[:1], "su") && strings.Trim(stem[4:], "l") == "" {
			return genericBuiltin(stem[1:4] + "_overflow")
		}
	}
	return nil
}

func (b *builtinCall) isConstant() ast.Expr {
	if !b.takes(1) {
		return Bad(b.at)
	}
	return b.Literal(constant.Truth(b.args[0].Const().IsKnown() && b.args[0].Type().IsArithmetic()), types.Int, b.at)
}

func (b *builtinCall) choose() ast.Expr {
	choices := slices.Clone(b.args)
	if !b.takes(3) {
		return Bad(b.at)
	}
	if n, _ := b.IntegerConstant(choices[0], "the condition of '__builtin_choose_expr'"); n != 0 {
		return choices[1]
	}
	return choices[2]
}

// onFloats converts the arguments to one floating type.
func (b *builtinCall) onFloats(name string, count int) ast.Expr {
	if !b.takes(count) {
		return Bad(b.at)
	}
	first, last := b.args[0].Type(), b.args[count-1].Type()
	if !first.IsReal() || !last.IsReal() || !first.IsFloat() && !last.IsFloat() {
		return b.fail(b.args[0].Range(), "'%s' needs a floating-point argument, not %s", name, first.Quoted())
	}
	t := types.Common(first, last)
	for i, arg := range b.args {
		b.args[i] = b.cast(arg, t)
	}
	if name != "complex" {
		return b.node(name, types.Int, unknown)
	}
	t, v := types.ComplexOf(t), unknown
	if x, y := b.args[0].Const(), b.args[1].Const(); x.IsKnown() && y.IsKnown() {
		re, _ := x.Parts()
		im, _ := y.Parts()
		v = constant.Pair(t, re, im).Loosened(x.Loose || y.Loose)
	}
	return b.node(name, t, v)
}

func (b *builtinCall) overflow(name string) ast.Expr {
	if !b.takes(3) {
		return Bad(b.at)
	}
	result := b.args[2].Type()
	if !b.args[0].Type().IsInteger() || !b.args[1].Type().IsInteger() || !result.IsPointer() || !result.Elem.IsInteger() {
		return b.fail(b.at, "'%s' takes two integers and a pointer to an integer", b.name.Text)
	}
	return b.node(name, types.Bool, unknown)
}

// VaArg checks __builtin_va_arg.
func (c *Checker) VaArg(list ast.Expr, t *types.Type, at diag.Range) ast.Expr {
	list = c.convert(list, signatureTypes['a'], passing)
	switch {
	case anyBad(list) || t.IsInvalid():
		return Bad(at)
	case !t.IsComplete() || t.IsArray():
		return c.fail(at, "an argument cannot have the type %s", t.Quoted())
	case t.PromotedArgument().Kind != t.Kind:
		c.Warnf(at, "an argument of type %s is passed as %s, so this is undefined", t.Quoted(), t.PromotedArgument().Quoted())
	}
	return &ast.Builtin{Info: c.info(t.Unqualified(), at, unknown, list), Name: "va_arg", Args: []ast.Expr{list}}
}

package sema

import (
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// signatureTypes are the letters of a signature. That has one for the result and one for each parameter, and a dot if
// more may follow: printf is "iS.".
var signatureTypes = map[rune]*types.Type{
	'v': types.Void, 'i': types.Int, 'l': types.Long, 'h': types.UShort, 'u': types.UInt, 'z': types.Size,
	'f': types.Float, 'd': types.Double, 'e': types.LongDouble, 'a': types.VaList.Decayed(),
	'p': types.VoidPointer, 'P': types.PointerTo(types.Void.Qualified(types.Const)),
	's': types.PointerTo(types.Char), 'S': types.PointerTo(types.Char.Qualified(types.Const)),
}

// typedBuiltins have fixed types. One with a U or a # is a family, such as clz, clzl and clzll, where those are the
// unsigned and the floating type of the suffix.
var typedBuiltins = map[string]string{
	"clz": "iU", "ctz": "iU", "popcount": "iU", "parity": "iU", "ffs": "iU",
	"bswap16": "hh", "bswap32": "uu", "bswap64": "zz",
	"inf": "#", "huge_val": "#", "nan": "#S", "fabs": "##",
	"expect": "lll", "assume": "vi", "assume_aligned": "pPz.", "prefetch": "vP.", "unreachable": "v", "trap": "v",
	"alloca": "pz", "va_start": "va.", "va_end": "va", "va_copy": "vaa",
}

// sizeSuffixes gives the letters that U and # stand for under each ending of a name.
var sizeSuffixes = []struct{ suffix, unsigned, floating string }{
	{suffix: "", unsigned: "u", floating: "d"},
	{suffix: "f", unsigned: "u", floating: "f"},
	{suffix: "l", unsigned: "z", floating: "e"},
	{suffix: "ll", unsigned: "z", floating: "e"},
}

// typedBuiltin returns the family and the signature of one of typedBuiltins, or "" for both.
func typedBuiltin(name string) (family, signature string) {
	for _, size := range sizeSuffixes {
		stem, hasSuffix := strings.CutSuffix(name, size.suffix)
		pattern, isKnown := typedBuiltins[stem]
		if hasSuffix && isKnown && (size.suffix == "" || strings.ContainsAny(pattern, "U#")) {
			return stem, strings.NewReplacer("U", size.unsigned, "#", size.floating).Replace(pattern)
		}
	}
	return "", ""
}

// libraryBuiltins are calls of the C library that need no header.
var libraryBuiltins = map[string]string{
	"abort": "v", "exit": "vi", "abs": "ii", "labs": "ll",
	"malloc": "pz", "calloc": "pzz", "realloc": "ppz", "free": "vp",
	"memcpy": "ppPz", "memmove": "ppPz", "memset": "ppiz", "memcmp": "iPPz", "strlen": "zS", "strcmp": "iSS",
	"strncmp": "iSSz", "strcpy": "ssS", "strncpy": "ssSz", "strcat": "ssS", "strchr": "sSi",
	"printf": "iS.", "sprintf": "isS.", "snprintf": "iszS.", "puts": "iS", "putchar": "ii",
	"sqrt": "dd", "sqrtf": "ff", "sin": "dd", "cos": "dd", "exp": "dd", "log": "dd", "pow": "ddd",
	"floor": "dd", "ceil": "dd", "fmin": "ddd", "fmax": "ddd", "copysign": "ddd",
}

// funcOf returns the type that a signature spells.
func funcOf(signature string) *types.Type {
	letters, variadic := strings.CutSuffix(signature, ".")
	t := types.FuncOf(signatureTypes[rune(letters[0])])
	for _, letter := range letters[1:] {
		t.Params = append(t.Params, signatureTypes[letter])
	}
	t.Variadic = variadic
	return t
}

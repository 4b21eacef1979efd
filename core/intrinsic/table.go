package intrinsic

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/core/ir"
)

//go:embed table.txt
var tableText string

// A row is an intrinsic as table.txt has it. It is parsed when it is asked for.
type row struct{ attrs, signature string }

// table has the rows by family, without "llvm.". The head of table.txt explains its lines.
var table = sync.OnceValue(func() map[string]row {
	rows := map[string]row{}
	var attrs string
	for line := range strings.SplitSeq(tableText, "\n") {
		if strings.HasPrefix(line, "[") {
			attrs = strings.Trim(line, "[]")
		} else if open := strings.IndexByte(line, '('); open >= 0 && line[0] != '#' {
			for name := range strings.FieldsSeq(line[:open]) {
				rows[name] = row{attrs: attrs, signature: line[open:]}
			}
		}
	}
	return rows
})

// A pattern is the type of one parameter or result.
type pattern struct {
	// resolve returns the type, or nil if the overloads give none.
	resolve func(overloads []*ir.Type) *ir.Type
	// accepts is set if the pattern is itself an overload.
	accepts func(t *ir.Type, overloads []*ir.Type) bool
	attrs   ir.AttrSet
}

func (r row) parse(family string) *Intrinsic {
	in := &Intrinsic{Name: Prefix + family, Signature: r.signature, attrs: parseAttrs(r.attrs)}
	params, results, _ := strings.Cut(r.signature[1:], ")")
	params, in.variadic = strings.CutSuffix(params, "...")
	// The results come first, since their overloads have the first numbers.
	in.results = in.parsePatterns(results)
	in.params = in.parsePatterns(params)
	return in
}

// parsePatterns reads a list such as "anyint, i1 immarg".
func (in *Intrinsic) parsePatterns(list string) []pattern {
	var patterns []pattern
	for item := range strings.SplitSeq(list, ",") {
		if word, attrs, _ := strings.Cut(strings.TrimSpace(item), " "); word != "" {
			p := in.parsePattern(word)
			p.attrs = parseAttrs(attrs)
			patterns = append(patterns, p)
		}
	}
	return patterns
}

var (
	fixedTypes = map[string]*ir.Type{
		"i1": ir.I1, "i8": ir.I8, "i16": ir.I16, "i32": ir.I32, "i64": ir.I64, "double": ir.Double,
		"ptr": ir.Ptr, "token": ir.Token, "metadata": ir.MetadataType,
	}
	overloadKinds = map[string]func(*ir.Type) bool{
		"any":       func(*ir.Type) bool { return true },
		"anyint":    func(t *ir.Type) bool { return t.Scalar().IsInt() },
		"anyfloat":  func(t *ir.Type) bool { return t.Scalar().IsFloat() },
		"anyptr":    (*ir.Type).IsPointer,
		"anyvector": (*ir.Type).IsVector,
	}
)

func (in *Intrinsic) parsePattern(word string) pattern {
	if t := fixedTypes[word]; t != nil {
		return pattern{resolve: func([]*ir.Type) *ir.Type { return t }}
	}
	if accepts := overloadKinds[word]; accepts != nil {
		return in.newOverload(func(t *ir.Type, _ []*ir.Type) bool { return accepts(t) })
	}
	// What is left relates to an overload, whose number is its last digit.
	last := len(word) - 1
	relation := word[:last]
	n := word[last] - '0'
	if relation == "pointers:" {
		return in.newOverload(func(t *ir.Type, overloads []*ir.Type) bool {
			return t.IsVector() && t.Elem().IsPointer() && overloads[n].WithScalar(t.Elem()) == t
		})
	}
	return pattern{resolve: func(overloads []*ir.Type) *ir.Type { return derive(relation, overloads[n]) }}
}

// newOverload returns the pattern of the intrinsic's next overload.
func (in *Intrinsic) newOverload(accepts func(*ir.Type, []*ir.Type) bool) pattern {
	n := in.overloads
	in.overloads++
	return pattern{accepts: accepts, resolve: func(overloads []*ir.Type) *ir.Type { return overloads[n] }}
}

// derive returns the type that stands in a relation to an overload, or nil.
func derive(relation string, t *ir.Type) *ir.Type {
	switch {
	case relation == "$":
		return t
	case relation == "mask:":
		return t.WithScalar(ir.I1)
	case !t.IsVector():
		return nil
	case relation == "elem:":
		return t.Elem()
	}
	// What is left is "partK:".
	parts, _ := strconv.ParseUint(strings.Trim(relation, "part:"), 10, 8)
	if t.IsScalable() {
		return ir.ScalableVectorType(t.Len()/parts, t.Elem())
	}
	return ir.VectorType(t.Len()/parts, t.Elem())
}

// attrWords has each attribute that the table uses by its spelling. For memory(...), that is what stands in
// the parentheses.
var attrWords = sync.OnceValue(func() map[string]ir.Attr {
	words := map[string]ir.Attr{"nocapture": ir.Captures{}.Attr(), "threeway": {Kind: ir.AttrRange}}
	for kind := ir.AttrAllocAlign; kind <= ir.AttrZeroExt; kind++ {
		words[kind.String()] = ir.Attr{Kind: kind}
	}
	for access := range ir.ReadWriteAccess + 1 {
		arg := ir.MemoryEffects(0).With(ir.ArgMem, access)
		inaccessible := ir.MemoryEffects(0).With(ir.InaccessibleMem, access)
		both := arg | inaccessible
		for _, effects := range []ir.MemoryEffects{ir.EffectsEverywhere(access), arg, inaccessible, both} {
			words[effects.String()] = effects.Attr()
		}
	}
	return words
})

// parseAttrs reads attributes with spaces between them, of which a memory(...) must be the last.
func parseAttrs(text string) ir.AttrSet {
	plain, memory, hasMemory := strings.Cut(text, "memory(")
	words := strings.Fields(plain)
	if hasMemory {
		words = append(words, strings.TrimSuffix(memory, ")"))
	}
	attrs := make([]ir.Attr, len(words))
	for i, word := range words {
		attrs[i] = attrWords()[word]
	}
	return ir.AttrSet(nil).With(attrs...)
}

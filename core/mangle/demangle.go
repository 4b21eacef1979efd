package mangle

import (
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A Symbol is a demangled name.
type Symbol struct {
	// Text is all of it as C++ spells it.
	Text   string
	Params []*Type
}

// maxText bounds a demangled name, which substitutions can make exponentially long.
const maxText = 1 << 14

// Demangle reads a mangled name. It returns false if it is none, or uses what this package does not read.
func Demangle(name string) (symbol Symbol, ok bool) {
	name, clone, isClone := strings.Cut(name, ".")
	rest, isMangled := strings.CutPrefix(name, "_Z")
	if !isMangled {
		return Symbol{}, false
	}
	defer func() {
		if cause := recover(); cause != nil && cause != (unreadable{}) {
			panic(cause)
		}
	}()
	r := &reader{rest: rest}
	whole := r.encoding()
	if r.require(r.rest == ""); isClone {
		whole.Text += " (." + clone + ")"
	}
	return whole, true
}

// BaseName returns the name that a mangled text starts with, such as "sqrt" for "4sqrtf", and what follows it.
func BaseName(text string) (name, rest string, ok bool) {
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	length, err := strconv.Atoi(text[:digits])
	if err != nil || length == 0 || length > len(text)-digits {
		return "", text, false
	}
	return text[digits : digits+length], text[digits+length:], true
}

// unreadable is the panic that ends reading.
type unreadable struct{}

type reader struct {
	rest          string
	depth         int
	substitutions []*Type
	// templateArgs are what T_, T0_ and so on stand for.
	templateArgs []*Type
	// packIndex is which type of a pack is meant, plus 1, while a pack is expanded.
	packIndex, packLength int
}

func (r *reader) require(holds bool) {
	if !holds {
		panic(unreadable{})
	}
}

func (r *reader) accept(prefix string) (found bool) {
	r.rest, found = strings.CutPrefix(r.rest, prefix)
	return found
}

func (r *reader) at(bytes string) bool {
	return r.rest != "" && strings.IndexByte(bytes, r.rest[0]) >= 0
}

const digits = "0123456789"

// span reads as many of some bytes as there are.
func (r *reader) span(bytes string) string {
	before := r.rest
	r.rest = strings.TrimLeft(before, bytes)
	return before[:len(before)-len(r.rest)]
}

// index reads "_" as 0, "0_" as 1, and so on.
func (r *reader) index(base int) int {
	number := r.span((digits + "ABCDEFGHIJKLMNOPQRSTUVWXYZ")[:base])
	r.require(r.accept("_"))
	if number == "" {
		return 0
	}
	n, err := strconv.ParseUint(number, base, 16)
	r.require(err == nil)
	return int(n) + 1
}

// lookup reads the key of a table, which has up to two bytes.
func (r *reader) lookup(table map[string]string) (key string, ok bool) {
	for length := min(2, len(r.rest)); length > 0; length-- {
		if key = r.rest[:length]; table[key] != "" {
			r.rest = r.rest[length:]
			return key, true
		}
	}
	return "", false
}

func (r *reader) nest() (leave func()) {
	r.depth++
	r.require(r.depth <= diag.MaxNesting)
	return func() { r.depth-- }
}

func (r *reader) remember(t *Type) *Type {
	r.require(len(t.left)+len(t.right) <= maxText)
	r.substitutions = append(r.substitutions, t)
	return t
}

func (r *reader) encoding() Symbol {
	defer r.nest()()
	if key, ok := r.lookup(typeData); ok {
		return Symbol{Text: typeData[key] + r.typ().String()}
	}
	if r.accept("GV") {
		return Symbol{Text: "guard variable for " + r.name(true).text}
	}
	n := r.name(true)
	if r.rest == "" || r.at("E") {
		return Symbol{Text: n.text}
	}
	result := &Type{}
	if n.isTemplate && !n.lacksResult {
		typ := r.typ()
		if result = (&Type{left: typ.left, right: typ.right}); typ.right == "" {
			result.left += " "
		}
	}
	params := r.params()
	return Symbol{result.left + n.text + "(" + r.join(params) + ")" + result.right + n.qualifiers, params}
}

func (r *reader) params() (types []*Type) {
	if r.accept("v") {
		return nil
	}
	for r.rest != "" && !r.at("E") {
		types = append(types, r.typ())
	}
	return types
}

func (r *reader) join(types []*Type) string {
	var texts []string
	length := 0
	for _, t := range types {
		if text := t.String(); text != "" { // an empty pack
			texts, length = append(texts, text), length+len(text)
			r.require(length <= maxText)
		}
	}
	return strings.Join(texts, ", ")
}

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
	r.require(r.rest == "")
	if isClone { // such as f.cold, which an optimiser made
		whole.Text += " (." + clone + ")"
	}
	return whole, true
}

// BaseName returns the name that a mangled text starts with, such as "sqrt" for "4sqrtf", and what follows it.
func BaseName(text string) (name, rest string, ok bool) {
	rest = strings.TrimLeft(text, digits)
	length, err := strconv.Atoi(text[:len(text)-len(rest)])
	if err != nil || length == 0 || length > len(rest) {
		return "", text, false
	}
	return rest[:length], rest[length:], true
}

// unreadable is the panic that ends reading.
type unreadable struct{}

// A reader takes a mangled name apart from its start.
type reader struct {
	rest  string
	depth int
	// substitutions are what S_, S0_ and so on stand for: the types and scopes read so far.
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

// at reports whether any of some bytes comes next.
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
		key = r.rest[:length]
		if table[key] != "" {
			r.rest = r.rest[length:]
			return key, true
		}
	}
	return "", false
}

// nest counts one more level of recursion, until its result is called.
func (r *reader) nest() (leave func()) {
	r.depth++
	r.require(r.depth <= diag.MaxNesting)
	return func() { r.depth-- }
}

// remember makes t the next substitution, and returns it.
func (r *reader) remember(t *Type) *Type {
	r.require(len(t.left)+len(t.right) <= maxText)
	r.substitutions = append(r.substitutions, t)
	return t
}

// encoding = ("TV" | "TT" | "TI" | "TS") type | "GV" name | name [[result] params]
//
// Only the instance of a template says what it returns.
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
	var before, after string
	if n.isTemplate && !n.lacksResult {
		result := r.typ()
		before, after = result.left, result.right
		if after == "" {
			before += " "
		}
	}
	params := r.params()
	return Symbol{Text: before + n.text + "(" + r.join(params) + ")" + after + n.qualifiers, Params: params}
}

// params = "v" | type {type}
func (r *reader) params() (types []*Type) {
	if r.accept("v") {
		return nil
	}
	for r.rest != "" && !r.at("E") {
		types = append(types, r.typ())
	}
	return types
}

// join spells a list of types, with commas.
func (r *reader) join(types []*Type) string {
	var texts []string
	length := 0
	for _, t := range types {
		if text := t.String(); text != "" { // An empty pack has no text.
			texts = append(texts, text)
			length += len(text)
			r.require(length <= maxText)
		}
	}
	return strings.Join(texts, ", ")
}

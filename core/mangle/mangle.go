// Package mangle reads and writes function names of the Itanium C++ ABI, with
// OpenCL's address spaces, vectors and atomic types.
//
// It reads ordinary C++ names too, but not those that hold expressions.
//
// Types and their mangling are in mangle.go. The reader descends the ABI's grammar, whose rules
// stand over its functions: symbols (demangle.go), names (demangle_name.go) and types (demangle_type.go).
package mangle

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Type is a type in a mangled name.
type Type struct {
	// Code is the mangling of a built-in type, such as "j", or of a plain name, such as "6sample".
	Code string
	// Elem is what a vector holds, a pointer points to, or a qualifier qualifies.
	Elem      *Type
	Lanes     int
	IsPointer bool
	AddrSpace int

	// The text stands on both sides of where a declared name would.
	left, right string
	// pack holds the types of a template parameter pack.
	pack []*Type
}

// String returns the type as C++ spells it.
func (t *Type) String() string { return t.left + t.right }

// Scalar returns the type at the bottom of any vectors, pointers and qualifiers.
func (t *Type) Scalar() *Type {
	for t.Elem != nil {
		t = t.Elem
	}
	return t
}

// IsUnsigned reports whether [Type.Scalar] is an unsigned integer.
func (t *Type) IsUnsigned() bool { return strings.HasPrefix(builtins[t.Scalar().Code], "unsigned") }

// Named returns the type that a name stands for.
func Named(name string) *Type { return &Type{Code: strconv.Itoa(len(name)) + name, left: name} }

// Name returns the mangled name of a function outside any namespace. Of the
// qualifiers of its parameters, only address spaces are written.
func Name(base string, params []*Type) string {
	w := writer{text: "_Z" + Named(base).Code}
	for _, t := range params {
		w.write(t)
	}
	if len(params) == 0 {
		return w.text + "v"
	}
	return w.text
}

// A writer builds a mangled name.
type writer struct {
	text string
	// seen has the full mangling of each type that a substitution can stand for.
	seen []string
}

// write adds a type, or the substitution for it if it has been written before: S_, S0_, S1_ and so on.
func (w *writer) write(t *Type) {
	whole := t.whole()
	if n := slices.Index(w.seen, whole); n >= 0 {
		w.text += "S"
		if n > 0 {
			w.text += strings.ToUpper(strconv.FormatInt(int64(n-1), 36))
		}
		w.text += "_"
		return
	}
	prefix := t.prefix()
	w.text += prefix
	if t.Elem != nil {
		w.write(t.Elem)
	}
	if prefix != "" && builtins[prefix] == "" {
		w.seen = append(w.seen, whole)
	}
}

// prefix is what t adds to the mangling of its element.
func (t *Type) prefix() string {
	switch {
	case t.IsPointer:
		return "P"
	case t.Lanes > 0:
		return fmt.Sprintf("Dv%d_", t.Lanes)
	case t.AddrSpace > 0:
		return "U" + Named(fmt.Sprint("AS", t.AddrSpace)).Code
	}
	return t.Code
}

// whole returns the mangling of t without substitutions.
func (t *Type) whole() string {
	if t == nil {
		return ""
	}
	return t.prefix() + t.Elem.whole()
}

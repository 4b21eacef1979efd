package mangle

import (
	"strconv"
	"strings"
)

func (r *reader) typ() *Type {
	defer r.nest()()
	if code, ok := r.lookup(builtins); ok {
		return &Type{Code: code, left: builtins[code]}
	}
	switch {
	case r.at("S") && !strings.HasPrefix(r.rest, "St"):
		return r.withTemplateArgs(r.substitution())
	case r.at("T"):
		return r.withTemplateArgs(r.inPack(r.remember(r.templateParam())))
	}
	return r.remember(r.compoundType())
}

func (r *reader) withTemplateArgs(t *Type) *Type {
	if !r.at("I") {
		return t
	}
	n := name{text: t.String()}
	r.instantiate(&n, false)
	return r.remember(&Type{left: n.text})
}

func (r *reader) compoundType() *Type {
	switch {
	case r.accept("P"):
		t := declarator(r.typ(), "*")
		t.IsPointer = true
		return t
	case r.accept("R"):
		return reference(r.typ(), "&")
	case r.accept("O"):
		return reference(r.typ(), "&&")
	case r.accept("U7_Atomic"):
		elem := r.typ()
		return &Type{Elem: elem, left: "_Atomic(" + elem.String() + ")"}
	case r.at("UrVK"):
		return r.qualifiedType()
	case r.accept("Dv"):
		lanes := r.index(10) - 1
		r.require(lanes > 0)
		elem := r.typ()
		return &Type{Elem: elem, Lanes: lanes, left: strings.Replace(elem.left, "unsigned ", "u", 1) + strconv.Itoa(lanes)}
	case r.accept("Dp"):
		return r.expansion()
	case r.accept("A"):
		length := r.span(digits)
		r.require(r.accept("_"))
		elem := r.typ()
		return &Type{left: elem.left, right: " [" + length + "]" + strings.TrimPrefix(elem.right, " ")}
	case r.accept("F"):
		result, params := r.typ(), r.params()
		r.require(r.accept("E"))
		return &Type{left: result.left, right: " (" + r.join(params) + ")" + result.right}
	case r.accept("M"):
		class := r.typ()
		return declarator(r.typ(), " "+class.String()+"::*")
	}
	return Named(r.name(false).text)
}

func declarator(elem *Type, symbol string) *Type {
	if strings.HasPrefix(elem.right, " ") { // an array or a function
		return &Type{Elem: elem, left: elem.left + " (" + strings.TrimSpace(symbol), right: ")" + strings.Replace(elem.right, " (", "(", 1)}
	}
	return &Type{Elem: elem, left: elem.left + symbol, right: elem.right}
}

// reference collapses a reference to a reference, as C++ does.
func reference(elem *Type, symbol string) *Type {
	if strings.HasSuffix(elem.left, "&&") && elem.Elem != nil {
		elem = elem.Elem
	} else if strings.HasSuffix(elem.left, "&") {
		return elem
	}
	return declarator(elem, symbol)
}

var addrSpaceNames = map[int]string{1: "global", 2: "constant", 3: "local", 4: "generic"}

func (r *reader) qualifiedType() *Type {
	t, vendor := &Type{}, ""
	if r.accept("U") {
		vendor = r.identifier()
		if n, err := strconv.Atoi(strings.TrimPrefix(vendor, "AS")); err == nil && addrSpaceNames[n] != "" {
			t.AddrSpace, vendor = n, addrSpaceNames[n]
		}
		vendor = " " + vendor
	}
	qualifiers := r.qualifiers()
	t.Elem = r.typ()
	t.left, t.right = t.Elem.left+qualifiers+vendor, t.Elem.right
	return t
}

func (r *reader) qualifiers() (text string) {
	for _, qualifier := range [][2]string{{"r", " restrict"}, {"V", " volatile"}, {"K", " const"}} {
		if r.accept(qualifier[0]) {
			text = qualifier[1] + text
		}
	}
	return text
}

// expansion reads a type that mentions a pack, once for each type in the pack.
func (r *reader) expansion() *Type {
	r.require(r.packIndex == 0)
	start, known := r.rest, len(r.substitutions)
	var types []*Type
	for r.packIndex, r.packLength = 1, 1; r.packIndex <= r.packLength; r.packIndex++ {
		r.rest, r.substitutions = start, r.substitutions[:known]
		types = append(types, r.typ())
	}
	r.packIndex = 0
	return &Type{left: r.join(types[:r.packLength])}
}

// inPack returns the type of a pack that is being expanded, and any other type itself.
func (r *reader) inPack(t *Type) *Type {
	if t.pack == nil || r.packIndex == 0 {
		return t
	}
	if r.packLength = len(t.pack); r.packIndex > len(t.pack) {
		return t
	}
	return t.pack[r.packIndex-1]
}

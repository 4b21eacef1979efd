package mangle

import (
	"strconv"
	"strings"
)

// type = builtin | (substitution | templateParam) [templateArgs] | compoundType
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

// compoundType reads a type that becomes a substitution:
//
//	"P" type, "R" type, "O" type    a pointer, and the two kinds of reference
//	"U7_Atomic" type                an atomic type of OpenCL
//	qualifiedType
//	"Dv" digits "_" type            a vector
//	"Dp" type                       the expansion of a pack
//	"A" [digits] "_" type           an array
//	"F" type params "E"             a function
//	"M" type type                   a pointer to a member
//	name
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
		scalar := strings.Replace(elem.left, "unsigned ", "u", 1) // as OpenCL spells it: uint4
		return &Type{Elem: elem, Lanes: lanes, left: scalar + strconv.Itoa(lanes)}
	case r.accept("Dp"):
		return r.expansion()
	case r.accept("A"):
		length := r.span(digits)
		r.require(r.accept("_"))
		elem := r.typ()
		return &Type{left: elem.left, right: " [" + length + "]" + strings.TrimPrefix(elem.right, " ")}
	case r.accept("F"):
		result := r.typ()
		params := r.params()
		r.require(r.accept("E"))
		return &Type{left: result.left, right: " (" + r.join(params) + ")" + result.right}
	case r.accept("M"):
		class := r.typ()
		return declarator(r.typ(), " "+class.String()+"::*")
	}
	return Named(r.name(false).text)
}

// declarator returns a pointer or a reference to elem: "int*", or with brackets "int (*)(char)".
func declarator(elem *Type, symbol string) *Type {
	isArrayOrFunction := strings.HasPrefix(elem.right, " ")
	if !isArrayOrFunction {
		return &Type{Elem: elem, left: elem.left + symbol, right: elem.right}
	}
	return &Type{
		Elem:  elem,
		left:  elem.left + " (" + strings.TrimSpace(symbol),
		right: ")" + strings.Replace(elem.right, " (", "(", 1),
	}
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

// qualifiedType = ["U" identifier] qualifiers type, where the identifier "AS1" is an address space
func (r *reader) qualifiedType() *Type {
	t := &Type{}
	var vendor string
	if r.accept("U") {
		vendor = r.identifier()
		if n, err := strconv.Atoi(strings.TrimPrefix(vendor, "AS")); err == nil && addrSpaceNames[n] != "" {
			t.AddrSpace = n
			vendor = addrSpaceNames[n]
		}
		vendor = " " + vendor
	}
	qualifiers := r.qualifiers()
	t.Elem = r.typ()
	t.left = t.Elem.left + qualifiers + vendor
	t.right = t.Elem.right
	return t
}

// qualifiers = ["r"] ["V"] ["K"]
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
	start := r.rest
	known := len(r.substitutions)
	var types []*Type
	r.packLength = 1 // until inPack meets the pack
	for r.packIndex = 1; r.packIndex <= r.packLength; r.packIndex++ {
		r.rest = start
		r.substitutions = r.substitutions[:known]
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
	r.packLength = len(t.pack)
	if r.packIndex > len(t.pack) {
		return t
	}
	return t.pack[r.packIndex-1]
}

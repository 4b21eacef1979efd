package mangle

import (
	"strconv"
	"strings"
)

// A name is that of a function, a variable or a type, with its scopes.
type name struct {
	text string
	// qualifiers are those of a method, such as " const".
	qualifiers string
	isTemplate bool
	// lacksResult marks a constructor, a destructor or a conversion.
	lacksResult bool
	// last is the last identifier, which a constructor repeats.
	last string
}

// name = "N" nestedName | "Z" encoding "E" name ["_" digits] | ["St"] component [templateArgs]
//
// The name of the symbol itself gives the template parameters their meaning.
func (r *reader) name(isSymbol bool) name {
	var n name
	switch {
	case r.accept("N"):
		return r.nestedName(isSymbol)
	case r.accept("Z"):
		function := r.encoding().Text
		r.require(r.accept("E"))
		n = r.name(isSymbol)
		n.text = function + "::" + n.text
		if r.accept("_") {
			r.span(digits) // which of several of one name
		}
		return n
	case r.accept("St"):
		n.text = "std"
	}
	r.component(&n)
	if r.at("I") {
		r.remember(&Type{left: n.text})
		r.instantiate(&n, isSymbol)
	}
	return n
}

// nestedName = qualifiers ["R" | "O"] ["St" | substitution] {templateArgs | templateParam | component} "E"
func (r *reader) nestedName(isSymbol bool) name {
	n := name{qualifiers: r.qualifiers()}
	if r.accept("R") {
		n.qualifiers += " &"
	} else if r.accept("O") {
		n.qualifiers += " &&"
	}
	if r.accept("St") {
		n.text = "std"
	} else if r.at("S") {
		n.text = r.substitution().String()
		scopes := strings.Split(withoutTemplateArgs(n.text), "::")
		n.last, _, _ = strings.Cut(scopes[len(scopes)-1], "[")
	}
	for {
		switch {
		case r.at("I"):
			r.instantiate(&n, isSymbol)
		case r.at("T"):
			n.text = r.templateParam().String()
		default:
			r.component(&n)
		}
		if r.accept("E") {
			return n
		}
		r.remember(&Type{left: n.text})
	}
}

// withoutTemplateArgs leaves out all that stands in angle brackets.
func withoutTemplateArgs(text string) string {
	depth := 0
	return strings.Map(func(c rune) rune {
		if c == '<' {
			depth++
		}
		if depth == 0 {
			return c
		}
		if c == '>' {
			depth--
		}
		return -1
	}, text)
}

// component adds the next unqualified name to n.
//
//	component = ["L"] (identifier | lambda | "cv" type | "C" digit | "D" digit | operator) {"B" identifier}
//	lambda    = "Ul" params "E" [digits] "_"
func (r *reader) component(n *name) {
	if n.text != "" {
		n.text += "::"
	}
	r.accept("L") // internal linkage
	n.isTemplate = false
	n.lacksResult = false
	switch {
	case r.at(digits):
		n.last = r.identifier()
		if strings.HasPrefix(n.last, "_GLOBAL__N") {
			n.last = "(anonymous namespace)"
		}
		n.text += n.last
	case r.accept("Ul"):
		params := r.join(r.params())
		r.require(r.accept("E"))
		n.text += "'lambda" + r.span(digits) + "'(" + params + ")"
		r.require(r.accept("_"))
	case r.accept("cv"):
		n.text += "operator " + r.typ().String()
		n.lacksResult = true
	case r.at("CD"):
		if r.accept("D") {
			n.text += "~"
		}
		r.accept("C")
		r.require(r.at("012345")) // which of a class's several constructors or destructors
		r.rest = r.rest[1:]
		n.text += n.last
		n.lacksResult = true
	default:
		key, ok := r.lookup(operators)
		r.require(ok)
		n.text += "operator" + operators[key]
	}
	for r.accept("B") {
		n.text += "[abi:" + r.identifier() + "]"
	}
}

// identifier = digits, and then so many bytes
func (r *reader) identifier() string {
	text, rest, ok := BaseName(r.rest)
	r.require(ok)
	r.rest = rest
	return text
}

// instantiate adds arguments to the name of a template.
//
//	templateArgs = "I" templateArgList
func (r *reader) instantiate(n *name, isSymbol bool) {
	r.require(r.accept("I"))
	args := r.templateArgList()
	n.text += "<" + r.join(args) + ">"
	n.isTemplate = true
	if isSymbol {
		r.templateArgs = args
	}
}

// templateArgList = {"J" templateArgList | "L" literal | type} "E"
func (r *reader) templateArgList() (args []*Type) {
	defer r.nest()()
	for !r.accept("E") {
		switch {
		case r.accept("J"):
			pack := append([]*Type{}, r.templateArgList()...) // not nil, even if it is empty
			args = append(args, &Type{left: r.join(pack), pack: pack})
		case r.accept("L"):
			args = append(args, &Type{left: r.literal()})
		default:
			args = append(args, r.typ())
		}
	}
	return args
}

var literalSuffixes = map[string]string{"i": "", "j": "u", "l": "l", "m": "ul", "x": "ll", "y": "ull"}

// literal = type ["n"] digits "E"
func (r *reader) literal() string {
	t := r.typ()
	value := strings.Replace(r.span("n"+digits), "n", "-", 1)
	r.require(r.accept("E"))
	if suffix, ok := literalSuffixes[t.Code]; ok {
		return value + suffix
	}
	if t.Code == "b" {
		return strconv.FormatBool(value != "0")
	}
	return "(" + t.String() + ")" + value
}

// substitution = a standard name, such as "Sa" | "S" [number in base 36] "_"
func (r *reader) substitution() *Type {
	if key, ok := r.lookup(standardNames); ok {
		return &Type{left: standardNames[key]}
	}
	r.require(r.accept("S"))
	n := r.index(36)
	r.require(n < len(r.substitutions))
	return r.inPack(r.substitutions[n])
}

// templateParam = "T" [digits] "_"
func (r *reader) templateParam() *Type {
	r.require(r.accept("T"))
	n := r.index(10)
	r.require(n < len(r.templateArgs))
	return r.templateArgs[n]
}

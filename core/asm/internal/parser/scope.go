package parser

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A scope is one namespace: the globals, the locals of a function, the types, the nodes or the comdats.
//
// A name that is used early gets a placeholder, which ends in one of two ways. A block, a struct, a node or a
// comdat is made blank, and its definition fills it in ([scope.fill]). Any other value is made by its definition,
// which then takes over the placeholder's uses ([parser.bind]).
type scope[T any] struct {
	// sigil and noun are for messages: "@" and "global".
	sigil, noun string
	// entries are in the order of their first mention.
	entries []entry[T]
	// byKey and byNumber give an index into entries, plus 1. Numbers are mostly
	// dense, and then spare the map.
	byKey    map[string]int32
	byNumber []int32
	// undefined counts the entries that are placeholders.
	undefined int
	// nextNumber is the least that a numbered definition may have.
	nextNumber uint64
}

// An entry is a name that has been defined or used.
type entry[T any] struct {
	// name is where it is defined or, until then, first used.
	name    token
	value   T
	defined bool
}

func newScope[T any](sigil, noun string) scope[T] {
	return scope[T]{sigil: sigil, noun: noun, byKey: map[string]int32{}}
}

// reset empties the scope in time that is proportional to what it holds.
func (s *scope[T]) reset() {
	for i := range s.entries {
		s.setIndex(&s.entries[i].name, 0)
	}
	s.entries = s.entries[:0]
	s.undefined = 0
	s.nextNumber = 0
}

// maxDenseDigits bounds the memory that one large number can make byNumber take.
const maxDenseDigits = 6

// denseNumber returns the number of a name if that indexes byNumber, and otherwise -1.
func denseNumber(name *token) int {
	if !name.numbered {
		return -1
	}
	digits := name.key()
	if len(digits) > maxDenseDigits {
		return -1
	}
	n := 0
	for i := range len(digits) {
		n = 10*n + int(digits[i]-'0')
	}
	return n
}

// find returns the entry of a name, or nil. It is valid until the next is added.
func (s *scope[T]) find(name *token) *entry[T] {
	var index int32
	if n := denseNumber(name); n < 0 {
		index = s.byKey[name.key()]
	} else if n < len(s.byNumber) {
		index = s.byNumber[n]
	}
	if index == 0 {
		return nil
	}
	return &s.entries[index-1]
}

// setIndex records where a name's entry is, counting from 1, or with 0 that it has none.
func (s *scope[T]) setIndex(name *token, index int) {
	switch n := denseNumber(name); {
	case n >= 0:
		s.byNumber = append(s.byNumber, make([]int32, max(0, n+1-len(s.byNumber)))...)
		s.byNumber[n] = int32(index)
	case index > 0:
		s.byKey[name.key()] = int32(index)
	default:
		delete(s.byKey, name.key())
	}
}

func (s *scope[T]) add(e entry[T]) *entry[T] {
	s.entries = append(s.entries, e)
	s.setIndex(&e.name, len(s.entries))
	return &s.entries[len(s.entries)-1]
}

// use returns what a name stands for, which is a placeholder until it is defined.
func (s *scope[T]) use(name token, placeholder func() T) *entry[T] {
	if e := s.find(&name); e != nil {
		return e
	}
	s.undefined++
	return s.add(entry[T]{name: name, value: placeholder()})
}

// define binds a name. It returns the entry of its placeholder, if it had one.
func (s *scope[T]) define(p *parser, name token, value T) (placeholder entry[T], wasUsed bool) {
	definition := entry[T]{name: name, value: value, defined: true}
	e := s.find(&name)
	switch {
	case e == nil:
		s.add(definition)
	case e.defined:
		twice := diag.Errorf(p.rangeOf(name), "%s '%s%s' is defined twice", s.noun, s.sigil, name.text)
		p.diags.Add(twice.WithNote(p.rangeOf(e.name), "the first definition is here"))
	default:
		s.undefined--
		placeholder = *e
		*e = definition
		return placeholder, true
	}
	return placeholder, false
}

// fill defines a name whose placeholder becomes the thing itself.
func (s *scope[T]) fill(p *parser, name token, blank func() T) T {
	var value T
	if e := s.find(&name); e != nil && !e.defined {
		value = e.value
	} else {
		value = blank()
	}
	s.define(p, name, value)
	return value
}

// number gives the next number to a definition without a name, and checks
// that numbers rise.
func (s *scope[T]) number(p *parser, name token) token {
	if name.text == "" {
		name.text = strconv.FormatUint(s.nextNumber, 10)
		name.numbered = true
	}
	if name.numbered {
		n, err := strconv.ParseUint(name.text, 10, 32)
		if err != nil {
			p.fail(p.rangeOf(name), "a number must be at most %d", uint32(math.MaxUint32))
		}
		if n < s.nextNumber {
			p.fail(p.rangeOf(name),
				"numbers must rise: this must be %s%d or higher (what has no name takes a number too)",
				s.sigil, s.nextNumber)
		}
		s.nextNumber = n + 1
	}
	return name
}

// undefinedEntries returns the names that are used but not defined, in the order of the text.
func (s *scope[T]) undefinedEntries() []entry[T] {
	if s.undefined == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.entries), func(e entry[T]) bool { return e.defined })
}

// reportUndefined reports each name that was used but never defined, at its first use.
func (s *scope[T]) reportUndefined(p *parser) {
	definedNames := func(yield func(string) bool) {
		for _, e := range s.entries {
			if e.defined && !e.name.numbered && !yield(e.name.text) {
				return
			}
		}
	}
	undefined := s.undefinedEntries()
	for _, e := range undefined[:min(len(undefined), maxErrors)] {
		at := p.rangeOf(e.name)
		// The suggestion gets its sigil, after its opening quote.
		hint := strings.Replace(diag.DidYouMean(e.name.name(), definedNames), "'", "'"+s.sigil, 1)
		p.report(at, "%s '%s' is not defined%s", s.noun, at.Text(), hint)
	}
}

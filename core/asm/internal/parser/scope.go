package parser

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A scope is one namespace.
type scope[T any] struct {
	sigil, noun string
	entries     map[string]entry[T]
	undefined   int
	nextNumber  uint64
}

type entry[T any] struct {
	value T
	// start and end are those of the definition or, until then, of the first use.
	start, end int32
	defined    bool
}

func newScope[T any](sigil, noun string) scope[T] {
	return scope[T]{sigil: sigil, noun: noun, entries: map[string]entry[T]{}}
}

// use returns what a name stands for, which is a placeholder until it is defined.
func (s *scope[T]) use(name token, placeholder func() T) entry[T] {
	e, known := s.entries[name.key()]
	if !known {
		e = entry[T]{value: placeholder(), start: name.start, end: name.end}
		s.entries[name.key()] = e
		s.undefined++
	}
	return e
}

// define binds a name. It returns the entry of its placeholder, if it had one.
func (s *scope[T]) define(p *parser, name token, value T) (placeholder entry[T], wasUsed bool) {
	e, known := s.entries[name.key()]
	if e.defined {
		p.diags.Add(diag.Errorf(p.rangeOf(name), "%s '%s%s' is defined twice", s.noun, s.sigil, name.text).
			WithNote(e.place(p), "the first definition is here"))
		return e, false
	}
	if known {
		s.undefined--
	}
	s.entries[name.key()] = entry[T]{value, name.start, name.end, true}
	return e, known
}

// fill defines a name whose placeholder becomes the thing itself.
func (s *scope[T]) fill(p *parser, name token, blank func() T) T {
	e, known := s.entries[name.key()]
	if !known || e.defined {
		e.value = blank()
	}
	s.define(p, name, e.value)
	return e.value
}

func (e entry[T]) place(p *parser) diag.Range {
	return diag.Range{File: p.file, Start: e.start, End: e.end}
}

// number gives the next number to a definition without a name, and checks
// that numbers rise.
func (s *scope[T]) number(p *parser, name token) token {
	if name.text == "" {
		name.text, name.numbered = strconv.FormatUint(s.nextNumber, 10), true
	}
	if name.numbered {
		n, err := strconv.ParseUint(name.text, 10, 32)
		if err != nil {
			p.fail(p.rangeOf(name), "a number must be at most %d", uint32(math.MaxUint32))
		}
		if n < s.nextNumber {
			p.fail(p.rangeOf(name), "numbers must rise: this must be %s%d or higher (what has no name takes a number too)",
				s.sigil, s.nextNumber)
		}
		s.nextNumber = n + 1
	}
	return name
}

// undefinedKeys returns the names that are used but not defined, in the order of the text.
func (s *scope[T]) undefinedKeys() []string {
	if s.undefined == 0 {
		return nil
	}
	keys := slices.DeleteFunc(slices.Collect(maps.Keys(s.entries)), func(key string) bool { return s.entries[key].defined })
	slices.SortFunc(keys, func(a, b string) int { return int(s.entries[a].start - s.entries[b].start) })
	return keys
}

func (s *scope[T]) reportUndefined(p *parser) {
	definedNames := func(yield func(string) bool) {
		for key, e := range s.entries {
			if e.defined && key[0] > '9' && !yield(key) {
				return
			}
		}
	}
	keys := s.undefinedKeys()
	for _, key := range keys[:min(len(keys), maxErrors)] {
		at := s.entries[key].place(p)
		hint := strings.Replace(diag.DidYouMean(key, definedNames), "'", "'"+s.sigil, 1)
		p.report(at, "%s '%s' is not defined%s", s.noun, at.Text(), hint)
	}
}

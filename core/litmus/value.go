package litmus

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// The words of types. All that matters of a type is whether it needs 64 bits.
var (
	narrowTypes = strings.Fields(`_Atomic _Bool bool char const int int8_t int16_t int32_t short signed
		uint8_t uint16_t uint32_t unsigned void volatile
		atomic_bool atomic_char atomic_int atomic_short atomic_t atomic_uint`)
	wideTypes = strings.Fields(`int64_t intptr_t long size_t uint64_t uintptr_t
		atomic_intptr_t atomic_llong atomic_long atomic_size_t atomic_uintptr_t atomic_ulong`)
)

func (p *parser) atType() bool {
	return slices.Contains(narrowTypes, p.token) || slices.Contains(wideTypes, p.token)
}

// skipType passes over a type, if there is one.
func (p *parser) skipType() {
	if !p.atType() {
		return
	}
	for p.atType() || p.token == "*" {
		word := p.next()
		if slices.Contains(wideTypes, word) {
			p.needsWide = true
		}
		if word == "_Atomic" && p.accept("(") {
			leave := p.nest()
			p.skipType()
			p.expect(")")
			leave()
		}
	}
}

// parseValue reads a number or the address of a location, and returns it as a state spells it.
func (p *parser) parseValue() string {
	switch {
	case p.accept("ATOMIC_VAR_INIT") || p.accept("ATOMIC_INIT"):
		defer p.nest()()
		p.expect("(")
		value := p.parseValue()
		p.expect(")")
		return value
	case p.accept("&") || p.atName():
		name := p.name("a location")
		p.location(name, p.previous)
		return name
	case p.accept("-"):
		return strconv.FormatInt(-p.number(), 10)
	}
	return strconv.FormatInt(p.number(), 10)
}

// constant returns the value that parseValue has spelt.
func (p *parser) constant(value string) ir.Constant {
	if n, err := strconv.ParseInt(value, 10, 64); err == nil {
		return p.integer(n)
	}
	return p.addressOf(p.locations[value])
}

func (p *parser) integer(n int64) ir.Constant {
	p.needsWide = p.needsWide || n != int64(int32(n))
	return ir.Int(p.word, n)
}

// addressOf returns the address of a location as a value.
func (p *parser) addressOf(location *ir.Variable) ir.Constant {
	name := strings.TrimSuffix(location.Name(), locationSuffix)
	p.needsWide = true
	if !slices.Contains(p.pointees, name) {
		p.pointees = append(p.pointees, name)
	}
	return ir.ConstCast(ir.OpPtrToInt, location, p.word)
}

// locationSuffix keeps a location apart from a function of the same name.
const locationSuffix = ".location"

// location returns a shared location, which starts as 0 unless the test says otherwise.
func (p *parser) location(name string, at diag.Range) *ir.Variable {
	if p.locations[name] == nil {
		symbol := name
		if mayNameFunction(name) {
			symbol += locationSuffix
		}
		p.locations[name] = p.test.Module.NewVariable(symbol, p.word, ir.Zero(p.word))
		p.locations[name].Range = at
	}
	return p.locations[name]
}

// mayNameFunction reports whether a name could be that of a process, or of a function that the harness uses.
func mayNameFunction(name string) bool {
	return name == "main" || name[0] == 'P' || strings.HasSuffix(name, "printf") || strings.HasPrefix(name, "pthread_")
}

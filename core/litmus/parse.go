package litmus

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A parser builds a test's IR as it reads.
type parser struct {
	scanner
	test *Test
	// word is the type of every value. needsWide says that 32 bits are too few.
	word      *ir.Type
	needsWide bool

	locations map[string]*ir.Variable
	// pointees are the locations whose addresses are used as values.
	pointees []string
	// presets are the first values of registers.
	presets   map[place]ir.Constant
	processes []*process
}

func newParser(file *diag.File, word *ir.Type) *parser {
	module := &ir.Module{Name: file.Name, SourceFilename: file.Name}
	return &parser{
		scanner: scanner{file: file}, test: &Test{Module: module}, word: word,
		locations: map[string]*ir.Variable{}, presets: map[place]ir.Constant{},
	}
}

// architectures are the other languages that herd7 reads.
var architectures = []string{"AArch64", "ARM", "ASL", "BPF", "JAVA", "LISA", "MIPS", "OpenCL", "OPENCL", "PPC", "PTX", "RISCV", "VULKAN", "X86", "X86_64"}

func (p *parser) parseTest() {
	p.next()
	p.parseHeader()
	p.parseInitialState()
	for len(p.processes) == 0 || strings.HasPrefix(p.token, "P") {
		p.parseProcess()
	}
	p.parseFinalState()
	if p.token != "" {
		p.expected("a process, a final condition or the end of the file")
	}
	p.buildMain()
}

// parseHeader reads the language and the name, and skips the lines of notes that follow.
func (p *parser) parseHeader() {
	if slices.Contains(architectures, p.token) {
		fail(p.here(), "this litmus test is for %s; only C litmus tests are supported, whose first line is 'C' and a name", p.token)
	}
	at, words := p.here(), strings.Fields(p.line())
	if p.token != "C" || len(words) < 2 {
		fail(at, "a litmus test starts with 'C' and its name")
	}
	p.test.name = strings.TrimSuffix(words[1], ".litmus")
	p.token = p.line()[:strings.Index(p.line()[1:], words[1])+1+len(words[1])]
	if zero := strings.IndexByte(p.token, 0); zero >= 0 {
		panic(p.file.UnexpectedAt(p.start + zero))
	}
	p.next()
	for p.token != "{" && p.token != "P0" && p.token != "" {
		p.takeLine()
	}
}

func (p *parser) parseInitialState() {
	if p.token != "{" {
		p.expected("the initial state, in braces")
	}
	for p.next(); !p.accept("}"); {
		if p.accept(";") {
			continue
		}
		p.skipType()
		where, value := p.parsePlace(), ir.Zero(p.word)
		at := p.previous
		if p.token == "[" {
			fail(p.here(), "arrays are not supported in litmus tests")
		} else if p.accept("=") {
			value = p.constant(p.parseValue())
		}
		if where.isRegister() {
			p.presets[where] = value
		} else {
			p.location(where.name, at).SetInit(value)
		}
		if p.token != "}" {
			p.expect(";")
		}
	}
}

var (
	narrowTypes = strings.Fields("_Atomic _Bool bool char const int int8_t int16_t int32_t short signed uint8_t uint16_t uint32_t unsigned void volatile " +
		"atomic_bool atomic_char atomic_int atomic_short atomic_t atomic_uint")
	wideTypes = strings.Fields("int64_t intptr_t long size_t uint64_t uintptr_t atomic_intptr_t atomic_llong atomic_long atomic_size_t atomic_uintptr_t atomic_ulong")
)

func (p *parser) atType() bool {
	return slices.Contains(narrowTypes, p.token) || slices.Contains(wideTypes, p.token)
}

// skipType passes over a type, if there is one.
func (p *parser) skipType() {
	for seen := false; p.atType() || seen && p.token == "*"; seen = true {
		p.needsWide = p.needsWide || slices.Contains(wideTypes, p.token)
		if p.next() == "_Atomic" && p.accept("(") {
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
	if p.needsWide = true; !slices.Contains(p.pointees, name) {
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
		if name == "main" || strings.HasSuffix(name, "printf") || strings.HasPrefix(name, "pthread_") || name[0] == 'P' {
			symbol += locationSuffix
		}
		p.locations[name] = p.test.Module.NewVariable(symbol, p.word, ir.Zero(p.word))
		p.locations[name].Range = at
	}
	return p.locations[name]
}

func (p *parser) parseProcess() {
	name := fmt.Sprint("P", len(p.processes))
	if p.token != name {
		p.expected("the process " + name)
	}
	function := p.test.Module.NewFunction(name, ir.FuncType(ir.Ptr, ir.Ptr))
	function.Range, p.inCode = p.here(), true
	c := &process{
		parser: p, Builder: ir.NewBuilder(ir.AtEnd(function.NewBlock("entry"))), index: len(p.processes),
		parameters: map[string]*ir.Variable{}, registers: map[string]*ir.Instr{},
	}
	p.processes = append(p.processes, c)
	p.next()
	p.expect("(")
	for p.skipType(); !p.accept(")"); p.skipType() {
		if len(c.parameters) > 0 {
			p.expect(",")
			p.skipType()
		}
		name := p.name("a parameter")
		if p.atName() || p.token == "*" {
			fail(p.previous, "the type '%s' is not supported in litmus tests", name)
		}
		c.parameters[name] = p.location(name, p.previous)
	}
	p.expect("{")
	c.parseStatements()
	c.Range, p.inCode = p.here(), false
	p.next()
}

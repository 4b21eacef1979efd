package litmus

import (
	"fmt"
	"slices"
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
var architectures = strings.Fields("AArch64 ARM ASL BPF JAVA LISA MIPS OpenCL OPENCL PPC PTX RISCV VULKAN X86 X86_64")

// test = header initial-state process { process } final-state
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
		fail(p.here(), "this litmus test is for %s; "+
			"only C litmus tests are supported, whose first line is 'C' and a name", p.token)
	}
	line := p.line()
	words := strings.Fields(line)
	if p.token != "C" || len(words) < 2 {
		fail(p.here(), "a litmus test starts with 'C' and its name")
	}
	name := words[1]
	p.test.name = strings.TrimSuffix(name, ".litmus")
	// A name may have any characters, so all up to its end is taken as one token.
	start := len("C") + strings.Index(line[len("C"):], name)
	p.token = line[:start+len(name)]
	if zero := strings.IndexByte(p.token, 0); zero >= 0 {
		panic(p.file.UnexpectedAt(p.start + zero))
	}
	p.next()
	for p.token != "{" && p.token != "P0" && p.token != "" {
		p.skipLine()
	}
}

// initial-state = "{" { [ type ] place [ "=" value ] ";" } "}"
func (p *parser) parseInitialState() {
	if p.token != "{" {
		p.expected("the initial state, in braces")
	}
	p.next()
	for !p.accept("}") {
		if p.accept(";") {
			continue
		}
		p.skipType()
		where := p.parsePlace()
		at := p.previous
		if p.token == "[" {
			fail(p.here(), "arrays are not supported in litmus tests")
		}
		value := ir.Zero(p.word)
		if p.accept("=") {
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

// process = "P" number parameters "{" { statement } "}"
func (p *parser) parseProcess() {
	name := fmt.Sprint("P", len(p.processes))
	if p.token != name {
		p.expected("the process " + name)
	}
	function := p.test.Module.NewFunction(name, ir.FuncType(ir.Ptr, ir.Ptr))
	function.Range = p.here()
	c := &process{
		parser:     p,
		Builder:    ir.NewBuilder(ir.AtEnd(function.NewBlock("entry"))),
		index:      len(p.processes),
		parameters: map[string]*ir.Variable{},
		registers:  map[string]*ir.Instr{},
	}
	p.processes = append(p.processes, c)
	// The scanner is a token ahead, so its mode changes before the name is passed, and before the last brace is.
	p.inCode = true
	p.next()
	c.parseParameters()
	p.expect("{")
	c.parseStatements()
	c.Range = p.here()
	p.inCode = false
	p.next()
}

// parseParameters reads the locations that a process may name.
//
//	parameters = "(" [ [ type ] name { "," [ type ] name } ] ")"
func (c *process) parseParameters() {
	c.expect("(")
	c.skipType()
	for !c.accept(")") {
		if len(c.parameters) > 0 {
			c.expect(",")
			c.skipType()
		}
		name := c.name("a parameter")
		if c.atName() || c.token == "*" {
			fail(c.previous, "the type '%s' is not supported in litmus tests", name)
		}
		c.parameters[name] = c.location(name, c.previous)
		c.skipType()
	}
}

package litmus

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A process is the code of one thread, which is read straight into its function.
type process struct {
	*parser
	*ir.Builder
	index      int
	parameters map[string]*ir.Variable
	// registers have the whole process as their scope, as in herd7.
	registers map[string]*ir.Instr
}

// preset returns the first value that the test gives a register, or nil.
func (c *process) preset(name string) ir.Constant {
	return c.presets[place{process: c.index, name: name}]
}

// register returns the slot of a register, which starts as 0 unless the test says otherwise.
func (c *process) register(name string, at diag.Range) *ir.Instr {
	if slot := c.registers[name]; slot != nil {
		return slot
	}
	// Wherever it is first named, it is set up at the start of the process.
	entry := c.Func().Entry()
	b := ir.NewBuilder(ir.AtEnd(entry))
	b.Range = at
	if entry.First() != nil {
		b.Point = ir.Before(entry.First())
	}
	first := c.preset(name)
	if first == nil {
		first = ir.Zero(c.word)
	}
	slot := b.Alloca(c.word, nil).Named(name)
	b.Store(first, slot)
	c.registers[name] = slot
	return slot
}

// parseStatements stops at the brace that ends them.
func (c *process) parseStatements() {
	for c.token != "}" {
		c.parseStatement()
	}
}

var unsupportedStatements = []string{"for", "switch", "goto", "return", "break", "continue"}

// statement = ";" | "{" { statement } "}" | if | while | do | declaration | expression ";"
func (c *process) parseStatement() {
	defer c.nest()()
	switch {
	case c.accept(";"):
	case c.accept("{"):
		c.parseStatements()
		c.next()
	case c.accept("if"):
		c.parseIf()
	case c.accept("while"):
		c.parseWhile()
	case c.accept("do"):
		c.parseDo()
	case c.atType():
		c.parseDeclaration()
	case slices.Contains(unsupportedStatements, c.token):
		fail(c.here(), "'%s' is not supported in litmus tests", c.token)
	default:
		c.value(c.parseExpression())
		c.expect(";")
	}
}

// declaration = type name [ "=" expression ] { "," { "*" } name [ "=" expression ] } ";"
func (c *process) parseDeclaration() {
	c.skipType()
	for more := true; more; more = c.accept(",") {
		for c.token == "*" {
			c.next()
		}
		name := c.name("the name of a register")
		if c.parameters[name] != nil {
			fail(c.previous, "'%s' is already a parameter of P%d", name, c.index)
		}
		slot := c.register(name, c.previous)
		if c.accept("=") {
			c.Store(c.value(c.parseExpression()), slot)
		}
	}
	c.expect(";")
}

// parseGuard reads a condition in parentheses, and branches on it.
func (c *process) parseGuard(then, otherwise *ir.Block) {
	c.expect("(")
	c.CondBr(c.truth(c.parseExpression()), then, otherwise)
	c.expect(")")
}

// begin goes on in a new block. If the present one has not ended, it leads there.
func (c *process) begin(block *ir.Block) {
	function := c.Func()
	c.jump(block)
	function.AppendBlock(block)
	c.Point = ir.AtEnd(block)
}

// jump ends the present block with a branch, unless it has ended.
func (c *process) jump(target *ir.Block) {
	if c.Block.Terminator() == nil {
		c.Br(target)
	}
}

// if = "if" guard statement [ "else" statement ]
func (c *process) parseIf() {
	then, next := ir.NewBlock("then"), ir.NewBlock("next")
	c.parseGuard(then, next)
	c.begin(then)
	c.parseStatement()
	if c.accept("else") {
		end := ir.NewBlock("next")
		c.jump(end)
		next.SetName("else")
		c.begin(next)
		c.parseStatement()
		next = end
	}
	c.begin(next)
}

// while = "while" guard statement
func (c *process) parseWhile() {
	head, body, next := ir.NewBlock("while"), ir.NewBlock("body"), ir.NewBlock("next")
	c.begin(head)
	c.parseGuard(body, next)
	c.begin(body)
	c.parseStatement()
	c.jump(head)
	c.begin(next)
}

// do = "do" statement "while" guard ";"
func (c *process) parseDo() {
	body, next := ir.NewBlock("do"), ir.NewBlock("next")
	c.begin(body)
	c.parseStatement()
	c.expect("while")
	c.parseGuard(body, next)
	c.expect(";")
	c.begin(next)
}

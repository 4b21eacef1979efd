package litmus

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A process is the code of one thread.
type process struct {
	*parser
	*ir.Builder
	index      int
	parameters map[string]*ir.Variable
	// registers have the whole process as their scope, as in herd7.
	registers map[string]*ir.Instr
}

// register returns the slot of a register, which starts as 0 unless the test says otherwise.
func (c *process) register(name string, at diag.Range) *ir.Instr {
	if c.registers[name] == nil {
		entry := c.Func().Entry()
		b := ir.NewBuilder(ir.AtEnd(entry))
		if b.Range = at; entry.First() != nil {
			b.Point = ir.Before(entry.First())
		}
		first := c.presets[place{c.index, name}]
		if first == nil {
			first = ir.Zero(c.word)
		}
		c.registers[name] = b.Alloca(c.word, nil).Named(name)
		b.Store(first, c.registers[name])
	}
	return c.registers[name]
}

// parseStatements stops at the brace that ends them.
func (c *process) parseStatements() {
	for c.token != "}" {
		c.parseStatement()
	}
}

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
	case c.token == "for" || c.token == "switch" || c.token == "goto" || c.token == "return" || c.token == "break" || c.token == "continue":
		fail(c.here(), "'%s' is not supported in litmus tests", c.token)
	default:
		c.value(c.parseExpression())
		c.expect(";")
	}
}

func (c *process) parseDeclaration() {
	c.skipType()
	for more := true; more; more = c.accept(",") {
		for c.accept("*") {
		}
		name := c.name("the name of a register")
		if c.parameters[name] != nil {
			fail(c.previous, "'%s' is already a parameter of P%d", name, c.index)
		}
		if slot := c.register(name, c.previous); c.accept("=") {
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

func (c *process) jump(target *ir.Block) {
	if c.Block.Terminator() == nil {
		c.Br(target)
	}
}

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

func (c *process) parseWhile() {
	head, body, next := ir.NewBlock("while"), ir.NewBlock("body"), ir.NewBlock("next")
	c.begin(head)
	c.parseGuard(body, next)
	c.begin(body)
	c.parseStatement()
	c.jump(head)
	c.begin(next)
}

func (c *process) parseDo() {
	body, next := ir.NewBlock("do"), ir.NewBlock("next")
	c.begin(body)
	c.parseStatement()
	c.expect("while")
	c.parseGuard(body, next)
	c.expect(";")
	c.begin(next)
}

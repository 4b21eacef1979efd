package litmus

import (
	"maps"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// An operand is a word, a truth value or a pointer. If it is stored, it is
// instead what that pointer points to, which has not been read yet.
type operand struct {
	ir.Value
	stored bool
	at     diag.Range
}

// isRegister reports whether x is a register itself, rather than its value.
func (x operand) isRegister() bool {
	slot, isInstr := x.Value.(*ir.Instr)
	return x.stored && isInstr && slot.Op == ir.OpAlloca
}

// read returns an operand in whichever type it has.
func (c *process) read(x operand) ir.Value {
	c.Range = x.at
	if x.stored {
		return c.Load(c.word, x.Value)
	}
	return x.Value
}

// value returns an operand as a word.
func (c *process) value(x operand) ir.Value {
	v := c.read(x)
	if location, ok := v.(*ir.Variable); ok {
		return c.addressOf(location)
	}
	if v.Type().IsPointer() {
		fail(x.at, "the address of a register can only be the expected value of a compare-exchange")
	}
	return c.IntCast(v, c.word, false)
}

// truth returns whether an operand differs from zero, as an i1.
func (c *process) truth(x operand) ir.Value {
	if x.Type() == ir.I1 {
		return x.Value
	}
	return c.Cmp(ir.IntNE, c.value(x), ir.Zero(c.word))
}

// pointer returns an operand as an address. A word that is used as one must be wide enough for that.
func (c *process) pointer(x operand) ir.Value {
	if !x.stored && x.Type().IsPointer() {
		return x.Value
	}
	c.needsWide = true
	return c.Cast(ir.OpIntToPtr, c.value(x), ir.Ptr)
}

// since returns an operand whose text runs from a place to the last token read.
func (c *process) since(start diag.Range, v ir.Value) operand {
	return operand{Value: v, at: start.To(c.previous)}
}

// expression = binary [ ( "=" | "+=" | "-=" ) expression ]
func (c *process) parseExpression() operand {
	defer c.nest()()
	target := c.parseBinary(1)
	var value ir.Value
	switch sign := c.token; sign {
	case "=":
		c.next()
		value = c.value(c.parseExpression())
	case "+=", "-=":
		c.next()
		old := c.value(target)
		change := c.value(c.parseExpression())
		value = c.Binary(operators[sign[:1]].op, old, change)
	default:
		return target
	}
	c.assign(target, value)
	return c.since(target.at, value)
}

func (c *process) assign(target operand, value ir.Value) {
	c.Range = target.at
	if !target.stored {
		fail(target.at, "only a register, or '*' and a location, can be assigned to")
	}
	c.Store(value, target.Value)
}

// An operator stands between two operands. The logical ones have no opcode, since they branch.
type operator struct {
	// precedence is 1 for the loosest, and so 0 for a token that is no operator.
	precedence int
	op         ir.Opcode
	predicate  ir.Predicate
}

var operators = map[string]operator{
	"||": {precedence: 1},
	"&&": {precedence: 2},
	"|":  {precedence: 3, op: ir.OpOr},
	"^":  {precedence: 4, op: ir.OpXor},
	"&":  {precedence: 5, op: ir.OpAnd},
	"==": {precedence: 6, op: ir.OpICmp, predicate: ir.IntEQ},
	"!=": {precedence: 6, op: ir.OpICmp, predicate: ir.IntNE},
	"<":  {precedence: 7, op: ir.OpICmp, predicate: ir.IntSLT},
	"<=": {precedence: 7, op: ir.OpICmp, predicate: ir.IntSLE},
	">":  {precedence: 7, op: ir.OpICmp, predicate: ir.IntSGT},
	">=": {precedence: 7, op: ir.OpICmp, predicate: ir.IntSGE},
	"<<": {precedence: 8, op: ir.OpShl},
	">>": {precedence: 8, op: ir.OpAShr},
	"+":  {precedence: 9, op: ir.OpAdd},
	"-":  {precedence: 9, op: ir.OpSub},
	"*":  {precedence: 10, op: ir.OpMul},
	"/":  {precedence: 10, op: ir.OpSDiv},
	"%":  {precedence: 10, op: ir.OpSRem},
}

// parseBinary reads operands and the operators between them that have at least some precedence.
// Each operand is read from memory before the next is parsed, so accesses happen from left to right.
func (c *process) parseBinary(lowest int) operand {
	left := c.parseUnary()
	for operators[c.token].precedence >= lowest {
		sign := c.next()
		o := operators[sign]
		if sign == "||" || sign == "&&" {
			left = c.parseLogical(left, sign == "||", o.precedence)
			continue
		}
		x := c.value(left)
		y := c.value(c.parseBinary(o.precedence + 1))
		c.Range = left.at.To(c.previous)
		if o.op == ir.OpICmp {
			left = c.since(left.at, c.Cmp(o.predicate, x, y))
		} else {
			left = c.since(left.at, c.Binary(o.op, x, y))
		}
	}
	return left
}

// parseLogical reads the right side of an operator that skips it if the left has the decisive value.
func (c *process) parseLogical(left operand, decisive bool, precedence int) operand {
	afterLeft := c.Block
	right, next := ir.NewBlock("right"), ir.NewBlock("next")
	if decisive {
		c.CondBr(c.truth(left), next, right)
	} else {
		c.CondBr(c.truth(left), right, next)
	}
	c.begin(right)
	truth := c.truth(c.parseBinary(precedence + 1))
	afterRight := c.Block
	c.begin(next)
	result := c.Phi(ir.I1)
	result.AddOperands(ir.Bool(decisive), afterLeft, truth, afterRight)
	return c.since(left.at, result)
}

// unary = ( "*" | "-" | "~" | "!" | "&" ) unary | primary [ "++" | "--" ]
func (c *process) parseUnary() operand {
	defer c.nest()()
	start := c.here()
	switch {
	case c.accept("*"):
		x := c.since(start, c.pointer(c.parseUnary()))
		x.stored = true
		return x
	case c.accept("-"):
		x := c.value(c.parseUnary())
		return c.since(start, c.Binary(ir.OpSub, ir.Zero(c.word), x))
	case c.accept("~"):
		x := c.value(c.parseUnary())
		return c.since(start, c.Binary(ir.OpXor, x, c.integer(-1)))
	case c.accept("!"):
		x := c.truth(c.parseUnary())
		return c.since(start, c.Binary(ir.OpXor, x, ir.Bool(true)))
	case c.accept("&"):
		x := c.parseUnary()
		if !x.isRegister() {
			fail(x.at, "only a register has an address to take; a parameter is already that of its location")
		}
		return c.since(start, x.Value)
	}
	x := c.parsePrimary()
	if c.token != "++" && c.token != "--" {
		return x
	}
	old := c.value(x)
	sign := c.next()
	stepped := c.Binary(operators[sign[:1]].op, old, c.integer(1))
	c.assign(x, stepped)
	return c.since(start, old)
}

var namedConstants = map[string]int64{"false": 0, "true": 1, "NULL": 0}

// parsePrimary reads a number, a name, or what starts with a parenthesis. A cast changes nothing.
//
//	primary = number | name | call | "(" type ")" unary | "(" expression ")"
func (c *process) parsePrimary() operand {
	start := c.here()
	switch {
	case c.atNumber():
		return c.since(start, c.integer(c.number()))
	case !c.accept("("):
		return c.parseName()
	case c.atType():
		c.skipType()
		c.expect(")")
		return c.parseUnary()
	}
	x := c.parseExpression()
	c.expect(")")
	return x
}

// parseName reads a call, a constant, a parameter or a register. To assign to a new name declares a register.
func (c *process) parseName() operand {
	name := c.name("an expression")
	at := c.previous
	n, isConstant := namedConstants[name]
	switch {
	case c.token == "(":
		return c.since(at, c.parseCall(name, at))
	case isConstant:
		return c.since(at, c.integer(n))
	case c.parameters[name] != nil:
		return c.since(at, c.parameters[name])
	case c.registers[name] == nil && c.preset(name) == nil && c.token != "=":
		advice := diag.DidYouMean(name, maps.Keys(c.registers))
		fail(at, "'%s' is not a parameter or a register of P%d%s", name, c.index, advice)
	}
	return operand{Value: c.register(name, at), stored: true, at: at}
}

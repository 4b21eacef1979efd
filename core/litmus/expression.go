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

// read returns an operand in whichever type it has.
func (c *process) read(x operand) ir.Value {
	if c.Range = x.at; x.stored {
		return c.Load(c.word, x.Value)
	}
	return x.Value
}

// value returns an operand as a word.
func (c *process) value(x operand) ir.Value {
	v := c.read(x)
	if location, ok := v.(*ir.Variable); ok {
		return c.addressOf(location)
	} else if v.Type().IsPointer() {
		fail(x.at, "the address of a register can only be the expected value of a compare-exchange")
	}
	return c.IntCast(v, c.word, false)
}

func (c *process) truth(x operand) ir.Value {
	if x.Type() == ir.I1 {
		return x.Value
	}
	return c.Cmp(ir.IntNE, c.value(x), ir.Zero(c.word))
}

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
		value = c.Binary(operators[sign[:1]].op, c.value(target), c.value(c.parseExpression()))
	default:
		return target
	}
	c.assign(target, value)
	return c.since(target.at, value)
}

func (c *process) assign(target operand, value ir.Value) {
	if c.Range = target.at; !target.stored {
		fail(target.at, "only a register, or '*' and a location, can be assigned to")
	}
	c.Store(value, target.Value)
}

var operators = map[string]struct {
	precedence int
	op         ir.Opcode
	predicate  ir.Predicate
}{
	"||": {1, ir.OpPhi, 0}, "&&": {2, ir.OpPhi, 0}, "|": {3, ir.OpOr, 0}, "^": {4, ir.OpXor, 0}, "&": {5, ir.OpAnd, 0},
	"==": {6, ir.OpICmp, ir.IntEQ}, "!=": {6, ir.OpICmp, ir.IntNE},
	"<": {7, ir.OpICmp, ir.IntSLT}, "<=": {7, ir.OpICmp, ir.IntSLE}, ">": {7, ir.OpICmp, ir.IntSGT}, ">=": {7, ir.OpICmp, ir.IntSGE},
	"<<": {8, ir.OpShl, 0}, ">>": {8, ir.OpAShr, 0}, "+": {9, ir.OpAdd, 0}, "-": {9, ir.OpSub, 0},
	"*": {10, ir.OpMul, 0}, "/": {10, ir.OpSDiv, 0}, "%": {10, ir.OpSRem, 0},
}

func (c *process) parseBinary(lowest int) operand {
	left := c.parseUnary()
	for operators[c.token].precedence >= lowest {
		sign := c.next()
		o := operators[sign]
		if o.op == ir.OpPhi {
			left = c.parseLogical(left, sign == "||", o.precedence)
			continue
		}
		x, y := c.value(left), c.value(c.parseBinary(o.precedence+1))
		if c.Range = left.at.To(c.previous); o.op == ir.OpICmp {
			left = c.since(left.at, c.Cmp(o.predicate, x, y))
		} else {
			left = c.since(left.at, c.Binary(o.op, x, y))
		}
	}
	return left
}

// parseLogical reads the right side of an operator that skips it if the left has the decisive value.
func (c *process) parseLogical(left operand, decisive bool, precedence int) operand {
	right, next, decided := ir.NewBlock("right"), ir.NewBlock("next"), c.Block
	if decisive {
		c.CondBr(c.truth(left), next, right)
	} else {
		c.CondBr(c.truth(left), right, next)
	}
	c.begin(right)
	truth := c.truth(c.parseBinary(precedence + 1))
	right = c.Block
	c.begin(next)
	result := c.Phi(ir.I1)
	result.AddOperands(ir.Bool(decisive), decided, truth, right)
	return c.since(left.at, result)
}

func (c *process) parseUnary() operand {
	defer c.nest()()
	start := c.here()
	switch {
	case c.accept("*"):
		x := c.since(start, c.pointer(c.parseUnary()))
		x.stored = true
		return x
	case c.accept("-"):
		return c.since(start, c.Binary(ir.OpSub, ir.Zero(c.word), c.value(c.parseUnary())))
	case c.accept("~"):
		return c.since(start, c.Binary(ir.OpXor, c.value(c.parseUnary()), c.integer(-1)))
	case c.accept("!"):
		return c.since(start, c.Binary(ir.OpXor, c.truth(c.parseUnary()), ir.Bool(true)))
	case c.accept("&"):
		x := c.parseUnary()
		if slot, ok := x.Value.(*ir.Instr); !x.stored || !ok || slot.Op != ir.OpAlloca {
			fail(x.at, "only a register has an address to take; a parameter is already that of its location")
		}
		return c.since(start, x.Value)
	}
	x := c.parsePrimary()
	if c.token != "++" && c.token != "--" {
		return x
	}
	old := c.value(x)
	c.assign(x, c.Binary(operators[c.next()[:1]].op, old, c.integer(1)))
	return c.since(start, old)
}

var namedConstants = map[string]int64{"false": 0, "true": 1, "NULL": 0}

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
	case c.registers[name] == nil && c.presets[place{c.index, name}] == nil && c.token != "=":
		fail(at, "'%s' is not a parameter or a register of P%d%s", name, c.index, diag.DidYouMean(name, maps.Keys(c.registers)))
	}
	return operand{c.register(name, at), true, at}
}

package cpp

import (
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/literal"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
)

// An evaluator works out the condition of an #if, whose macros have been expanded.
type evaluator struct {
	log *report.Log
	// tokens ends in EOF.
	tokens  []token.Token
	nesting int
	failed  bool
}

// An operand is a long or an unsigned long. It is unknown after a division by
// zero, which is an error only if it is not short-circuited away.
type operand struct {
	constant.Value
	t *types.Type
}

// truth returns 1 or 0 for a value, and unknown for an unknown one.
func truth(v constant.Value) operand {
	return operand{Value: constant.Convert(v, types.Long, types.Bool), t: types.Long}
}

// evaluate reports whether the condition holds. One with an error does not.
func (e *evaluator) evaluate() bool {
	at := extent(e.tokens, e.tokens[0].Range)
	result := e.conditional()
	e.expect(token.EOF, "an operator")
	if !result.IsKnown() && !e.failed {
		e.log.Errorf(at, "division by zero or shift out of range in preprocessor expression")
	}
	return !e.failed && result.IsTrue()
}

func (e *evaluator) accept(kind token.Kind) bool {
	matches := e.tokens[0].Kind == kind
	if matches && kind != token.EOF {
		e.tokens = e.tokens[1:]
	}
	return matches
}

func (e *evaluator) expect(kind token.Kind, what string) {
	if !e.accept(kind) {
		e.fail(what)
	}
}

// fail reports the first syntax error, and skips to the end so that every rule returns.
func (e *evaluator) fail(expected string) {
	if !e.failed {
		e.log.Errorf(e.tokens[0].Range, "expected %s in preprocessor expression", expected)
	}
	e.failed = true
	e.tokens = e.tokens[len(e.tokens)-1:]
}

// nested calls a rule of the grammar, and holds the recursion to its limit.
func (e *evaluator) nested(parse func() operand) operand {
	e.nesting++
	e.log.CheckNesting(e.tokens[0].Range, e.nesting, "expression")
	x := parse()
	e.nesting--
	return x
}

// conditional = binary [ "?" conditional ":" conditional ]
func (e *evaluator) conditional() operand {
	condition := e.binary(1)
	if !e.accept(token.Question) {
		return condition
	}
	then := e.nested(e.conditional)
	e.expect(token.Colon, "':'")
	result := e.nested(e.conditional)
	result.t = types.Common(then.t, result.t)
	if !condition.IsKnown() {
		result.Value = condition.Value
	} else if condition.IsTrue() {
		result.Value = then.Value
	}
	return result
}

// binary reads operands and the operators between them that have at least some precedence.
func (e *evaluator) binary(weakest int) operand {
	x := e.unary()
	for e.tokens[0].Kind.Precedence() >= weakest {
		op := e.tokens[0].Kind
		e.accept(op)
		y := e.binary(op.Precedence() + 1)
		x = apply(op, x, y)
	}
	return x
}

// apply returns the result of a binary operator.
func apply(op token.Kind, x, y operand) operand {
	t := types.Common(x.t, y.t)
	switch {
	case op == token.AndAnd || op == token.OrOr:
		needsRight := x.IsKnown() && x.IsTrue() == (op == token.AndAnd)
		if needsRight {
			return truth(y.Value)
		}
		return truth(x.Value)
	case op.IsComparison():
		return truth(constant.Binary(op, x.Value, y.Value, t))
	case op == token.ShiftLeft || op == token.ShiftRight:
		t = x.t
	}
	return operand{Value: constant.Binary(op, x.Value, y.Value, t), t: t}
}

// unary = ( "!" | "+" | "-" | "~" ) unary | "(" conditional ")" | number | character | name
func (e *evaluator) unary() operand {
	tok := e.tokens[0]
	switch {
	case e.accept(token.Not):
		x := e.nested(e.unary)
		return truth(constant.Unary(tok.Kind, x.Value, types.Long))
	case e.accept(token.Plus) || e.accept(token.Minus) || e.accept(token.Tilde):
		x := e.nested(e.unary)
		return operand{Value: constant.Unary(tok.Kind, x.Value, x.t), t: x.t}
	case e.accept(token.LParen):
		x := e.nested(e.conditional)
		e.expect(token.RParen, "')'")
		return x
	case e.accept(token.Number):
		v, t := literal.Number(tok, e.log)
		return e.widen(tok, v, t)
	case e.accept(token.Character):
		v, t := literal.Character(tok, e.log)
		return e.widen(tok, v, t)
	case !e.accept(token.Ident):
		e.fail("a value")
	}
	// A name that is no macro is 0, except for C23's true.
	return truth(constant.Truth(tok.Text == "true"))
}

// widen makes an operand of a literal. In a condition all integers are as wide as the widest type.
func (e *evaluator) widen(tok token.Token, v constant.Value, t *types.Type) operand {
	if !t.IsInteger() {
		if !t.IsInvalid() {
			e.log.Errorf(tok.Range, "floating constant in preprocessor expression")
		}
		e.failed = true
		return operand{t: types.Long}
	}
	// Here int is as wide as long, so 0xFFFFFFFF is signed.
	saysUnsigned := strings.HasSuffix(tok.Text, "u") || strings.HasSuffix(tok.Text, "U")
	if t.IsSigned() || t.Size() < 8 && !saysUnsigned {
		return operand{Value: v, t: types.Long}
	}
	return operand{Value: v, t: types.ULong}
}

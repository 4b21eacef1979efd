package filecheck

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// An expression computes a number from the variables as they stand.
type expression func() (*big.Int, error)

// An operation sets result, or returns nil if it has none.
type operation func(result, a, b *big.Int) *big.Int

var functions = map[string]operation{
	"add": (*big.Int).Add,
	"sub": (*big.Int).Sub,
	"mul": (*big.Int).Mul,
	"div": func(result, a, b *big.Int) *big.Int {
		if b.Sign() == 0 {
			return nil
		}
		return result.Quo(a, b)
	},
	"max": func(_, a, b *big.Int) *big.Int { return pick(a.Cmp(b) > 0, a, b) },
	"min": func(_, a, b *big.Int) *big.Int { return pick(a.Cmp(b) < 0, a, b) },
}

// maxBits keeps a chain of squarings from filling the memory.
const maxBits = 1 << 16

func pick(first bool, a, b *big.Int) *big.Int {
	if first {
		return a
	}
	return b
}

func (op operation) of(left, right expression) expression {
	return func() (*big.Int, error) {
		a, errA := left()
		b, errB := right()
		if err := cmp.Or(errA, errB); err != nil {
			return nil, err
		}
		if result := op(new(big.Int), a, b); result != nil && result.BitLen() <= maxBits {
			return result, nil
		}
		return nil, errors.New("the expression overflows or divides by zero")
	}
}

// An expressionReader keeps its first error, and reads nothing after it.
type expressionReader struct {
	variables *variables
	rest      string
	line      int
	before    pattern
	// formats are those of the variables read so far.
	formats  []format
	operands int
	err      error
}

// read returns the whole expression, and its format: the stated one, or else that of its variables.
func (r *expressionReader) read(stated format) (expression, format, error) {
	e := r.sum()
	if r.rest != "" {
		r.fail("unexpected '%s'", r.rest)
	}
	if stated.verb != 0 || r.formats == nil {
		return e, stated, r.err
	}
	for _, f := range r.formats {
		if f != r.formats[0] {
			r.fail("the variables have different formats; state one")
		}
	}
	return e, r.formats[0], r.err
}

// sum := operand { ("+" | "-") operand }
func (r *expressionReader) sum() expression {
	e := r.operand()
	for {
		switch {
		case r.accept("+"):
			e = functions["add"].of(e, r.operand())
		case r.accept("-"):
			e = functions["sub"].of(e, r.operand())
		default:
			return e
		}
	}
}

// operand := "(" sum ")" | number | "@LINE" | name "(" sum "," sum ")" | name
func (r *expressionReader) operand() expression {
	r.operands++
	if r.operands > diag.MaxNesting {
		r.fail("the expression has more than the limit of %d operands", diag.MaxNesting)
	}
	if r.accept("(") {
		inner := r.sum()
		r.expect(")")
		return inner
	}
	word := r.word()
	number, isNumber := new(big.Int).SetString(word, 0)
	switch {
	case isNumber:
	case word == "@LINE" && r.line > 0:
		number = big.NewInt(int64(r.line))
		r.formats = append(r.formats, format{verb: 'u'})
	case checkName(word) != nil:
		r.fail("expected a number, a variable or @LINE")
	case r.accept("("):
		return r.call(word)
	default:
		return r.variable(word)
	}
	return func() (*big.Int, error) { return number, nil }
}

// word reads a name or a number, with any '$', '@' or '-' before it.
func (r *expressionReader) word() string {
	signLength := 0
	if r.rest != "" && strings.IndexByte("$@-", r.rest[0]) >= 0 {
		signLength = 1
	}
	name, rest := cutWhile(r.rest[signLength:], isNamePart)
	word := r.rest[:signLength] + name
	r.rest = rest
	return word
}

func (r *expressionReader) call(name string) expression {
	if functions[name] == nil {
		r.fail("there is no function '%s'", name)
	}
	left := r.sum()
	r.expect(",")
	right := r.sum()
	r.expect(")")
	return functions[name].of(left, right)
}

func (r *expressionReader) variable(name string) expression {
	if r.before.definition(name) >= 0 {
		r.fail("the number '%s' cannot be used by the directive that defines it", name)
	}
	r.formats = append(r.formats, cmp.Or(r.variables.declared[name], format{verb: 'u'}))
	numbers := r.variables.numbers
	return func() (*big.Int, error) {
		if numbers[name] == nil {
			return nil, undefined(name)
		}
		return numbers[name], nil
	}
}

func (r *expressionReader) accept(token string) (found bool) {
	r.rest, found = strings.CutPrefix(strings.TrimLeft(r.rest, blanks), token)
	return found
}

func (r *expressionReader) expect(token string) {
	if !r.accept(token) {
		r.fail("expected '%s'", token)
	}
}

func (r *expressionReader) fail(format string, args ...any) {
	r.err = cmp.Or(r.err, fmt.Errorf(format, args...))
	r.rest = ""
}

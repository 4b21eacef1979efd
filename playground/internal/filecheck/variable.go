package filecheck

import (
	"errors"
	"fmt"
	"maps"
	"math/big"
	"strings"

	"github.com/heddle-ir/heddle/playground/internal/ere"
)

// variables holds the values that matches have set so far.
type variables struct {
	strings map[string]string
	numbers map[string]*big.Int
	// declared has every variable whose definition has been read: a string has no format.
	declared map[string]format
}

func newVariables() *variables {
	return &variables{strings: map[string]string{}, numbers: map[string]*big.Int{}, declared: map[string]format{}}
}

func undefined(name string) error { return fmt.Errorf("the variable '%s' is not defined", name) }

// set gives the variable that a piece defines the text that the piece has matched.
func (v *variables) set(p piece, text string) {
	if p.format.verb == 0 {
		v.strings[p.defines] = text
	} else {
		v.numbers[p.defines] = p.format.read(text)
	}
}

func (v *variables) forgetLocals() {
	maps.DeleteFunc(v.strings, func(name, _ string) bool { return name[0] != '$' })
	maps.DeleteFunc(v.numbers, func(name string, _ *big.Int) bool { return name[0] != '$' })
}

// define takes NAME=TEXT or #FORMAT,NAME=EXPRESSION.
func (v *variables) define(definition string) error {
	name, value, assigned := strings.Cut(definition, "=")
	if !assigned || strings.HasPrefix(name, "#") && value == "" {
		return errors.New("expected NAME=VALUE")
	}
	if !strings.HasPrefix(name, "#") {
		v.strings[name] = value
		return v.declare(name, format{})
	}
	p, err := v.readNumericBlock(name[1:]+":"+value, 0, nil)
	if err == nil {
		v.numbers[p.defines], err = p.value()
	}
	return err
}

func (v *variables) declare(name string, f format) error {
	if earlier, known := v.declared[name]; known && earlier != f {
		return fmt.Errorf("'%s' was defined before with another type or format", name)
	}
	v.declared[name] = f
	return checkName(name)
}

func checkName(name string) error {
	if word, rest := cutWhile(strings.TrimPrefix(name, "$"), isNamePart); word == "" || isDigit(word[0]) || rest != "" {
		return fmt.Errorf("'%s' is not the name of a variable", name)
	}
	return nil
}

// readBlock reads what stands between "[[" and "]]", after some pieces of the same pattern.
//
//	block := name | name ":" [regex] | "#" numeric | "@LINE" [offset]
func (v *variables) readBlock(text string, line int, before pattern) (p piece, err error) {
	name, regex, defines := strings.Cut(text, ":")
	switch {
	case strings.HasPrefix(text, "#"):
		return v.readNumericBlock(text[1:], line, before)
	case strings.HasPrefix(text, "@") && !strings.ContainsAny(text, blanks+":"):
		return v.readNumericBlock(text, line, before)
	case !defines:
		return piece{uses: name}, checkName(name)
	case regex != "":
		regex, err = ere.Translate(regex)
		if err != nil {
			return p, err
		}
	default:
		regex = "(?:)"
	}
	return piece{regex: regex, defines: name}, v.declare(name, format{})
}

// readNumericBlock reads "%FORMAT, NAME: == EXPRESSION", of which every part is optional.
func (v *variables) readNumericBlock(text string, line int, before pattern) (p piece, err error) {
	if written, rest, found := strings.Cut(text, ","); found && !strings.Contains(written, "(") {
		p.format, err = readFormat(strings.Trim(written, blanks))
		if err != nil {
			return p, err
		}
		text = rest
	}
	name, rest, defines := strings.Cut(text, ":")
	if defines {
		p.defines = strings.Trim(name, blanks)
		text = rest
	}
	text = strings.Trim(text, blanks)
	if text != "" {
		r := &expressionReader{variables: v, rest: strings.TrimPrefix(text, "=="), line: line, before: before}
		p.value, p.format, err = r.read(p.format)
		if err != nil {
			return p, err
		}
	}
	if p.format.verb == 0 {
		p.format.verb = 'u'
	}
	if p.value == nil {
		p.regex = p.format.regex()
	}
	if defines {
		err = v.declare(p.defines, p.format)
	}
	return p, err
}

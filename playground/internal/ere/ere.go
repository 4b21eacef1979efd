// Package ere translates POSIX regular expressions, as FileCheck and grep read
// them, into Go's syntax.
package ere

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strings"
)

// Translate returns an extended regular expression in Go's syntax, for the flag
// (?m). No group in it captures, and no negated class matches a newline.
func Translate(posix string) (string, error) {
	var out strings.Builder
	err := translate(&out, posix)
	if err == nil {
		_, err = syntax.Parse(out.String(), syntax.Perl)
	}
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		err = errors.New(invalid.Code.String())
	}
	if err != nil {
		return "", fmt.Errorf("invalid regular expression '%s': %w", posix, err)
	}
	return out.String(), nil
}

func translate(out *strings.Builder, text string) (err error) {
	// repeatable says that an operand has just ended, and filled that its alternative has any.
	repeatable, filled := false, false
	for text != "" && err == nil {
		c, rest := text[0], text[1:]
		repeats := strings.IndexByte("*+?", c) >= 0 || c == '{' && rest != "" && '0' <= rest[0] && rest[0] <= '9'
		switch {
		case repeats && !repeatable:
			return errors.New("there is nothing to repeat")
		case c == '{' && repeats:
			bounds, after, closed := strings.Cut(rest, "}")
			if !closed {
				return errors.New("missing closing }")
			}
			out.WriteString("{" + bounds + "}")
			rest = after
		case c == '|' && !filled, c == ')' && strings.HasSuffix(out.String(), "|") && !filled:
			return errors.New("an alternative is empty")
		case c == '\\' && rest != "" && '1' <= rest[0] && rest[0] <= '9':
			return errors.New("back-references are not supported")
		case c == '\\' && rest != "":
			out.WriteString(regexp.QuoteMeta(rest[:1]))
			rest = rest[1:]
		case c == '[':
			rest, err = translateClass(out, rest)
		case c == '(':
			out.WriteString("(?:")
		case c == '{':
			out.WriteString(`\{`)
		default:
			out.WriteByte(c)
		}
		filled = c != '(' && c != '|'
		repeatable = filled && !repeats && c != '^'
		text = rest
	}
	if err == nil && !filled {
		return errors.New("an alternative is empty")
	}
	return err
}

// translateClass reads what follows '['. A backslash stands for itself there.
func translateClass(out *strings.Builder, text string) (rest string, err error) {
	out.WriteByte('[')
	text, negated := strings.CutPrefix(text, "^")
	if negated {
		out.WriteString(`^\n-\n`)
	}
	for first := true; text != ""; first = false {
		size := 1
		switch c := text[0]; {
		case c == ']' && !first:
			out.WriteByte(c)
			return text[1:], nil
		case strings.HasPrefix(text, "[:") && strings.Contains(text[2:], ":]"):
			size = strings.Index(text[2:], ":]") + 4
		case c == '\\' || c == '[' || c == ']' || c == '-' && first:
			out.WriteByte('\\')
		}
		out.WriteString(text[:size])
		text = text[size:]
	}
	return "", errors.New("missing closing ]")
}

// FromBasic returns a basic regular expression, with GNU's \+, \? and \|, as an extended one.
func FromBasic(basic string) string {
	const operators = "(){}|+?"
	var out strings.Builder
	for i := 0; i < len(basic); i++ {
		switch c := basic[i]; {
		case c == '\\' && i+1 < len(basic): // An escaped operator loses its backslash.
			i++
			if strings.IndexByte(operators, basic[i]) < 0 {
				out.WriteByte(c)
			}
		case c == '[': // A class is the same in both.
			rest, _ := translateClass(&strings.Builder{}, basic[i+1:])
			end := len(basic) - len(rest) - 1
			out.WriteString(basic[i:end])
			i = end
		case strings.IndexByte(operators, c) >= 0, c == '*' && i == 0, c == '^' && i > 0, c == '$' && i < len(basic)-1:
			// These stand for themselves in a basic expression.
			out.WriteByte('\\')
		}
		out.WriteByte(basic[i])
	}
	return out.String()
}

// HasGNUEscape says whether a pattern has an escape such as \w or \<, which POSIX reads as plain text.
func HasGNUEscape(pattern string) bool {
	return regexp.MustCompile(`\\[wWsSbB<>]`).MatchString(strings.ReplaceAll(pattern, `\\`, ""))
}

package lit

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// keywords open the lines that lit reads, wherever in a line they stand.
var keywords = []string{"RUN:", "REQUIRES:", "UNSUPPORTED:", "XFAIL:", "REDEFINE:", "DEFINE:", "END."}

// A line is what follows a keyword, joined with the lines that a backslash continues it on.
type line struct {
	keyword, text string
	at            diag.Range
}

// readLines returns the lines of a file that have a keyword, up to "END.".
func readLines(file *diag.File) (lines []line, problems diag.List) {
	end := 0 // of the present line in the file
	continued := false
	for text := range strings.Lines(file.Text) {
		end += len(text)
		keyword, rest := cutKeyword(text)
		if keyword == "END." && strings.TrimSpace(rest) == "" {
			break
		}
		if keyword == "" || keyword == "END." {
			continue
		}
		start := end - len(strings.TrimLeft(rest, " \t"))
		rest = strings.Trim(rest, " \t\n")
		if stray := strayInCommand(rest); stray >= 0 {
			problems.Add(file.UnexpectedAt(start + stray))
		}
		if continued && lines[len(lines)-1].keyword != keyword {
			break
		}
		next := line{keyword: keyword, text: strings.TrimSuffix(rest, `\`), at: file.Range(start, start+len(rest))}
		if continued {
			last := &lines[len(lines)-1]
			last.text += " " + next.text
			last.at = last.at.To(next.at)
		} else {
			lines = append(lines, next)
		}
		continued = strings.HasSuffix(rest, `\`)
	}
	if continued {
		last := lines[len(lines)-1]
		problems.Add(diag.Errorf(last.at, "the line ends in a backslash, but no %s line follows", last.keyword))
	}
	return lines, problems
}

// strayInCommand returns the offset of a stray character ahead of any quotes, in which all is text, or else -1.
func strayInCommand(command string) int {
	unquoted, _, _ := strings.Cut(command, "'")
	return diag.IndexStray(unquoted)
}

// cutKeyword returns the first keyword in a line, or "", and what follows it.
func cutKeyword(text string) (keyword, rest string) {
	first := len(text)
	for _, candidate := range keywords {
		if at := strings.Index(text, candidate); at >= 0 && at < first {
			first = at
			keyword = candidate
		}
	}
	return keyword, text[first+len(keyword):]
}

// features are those that REQUIRES, UNSUPPORTED and XFAIL find true.
var features = map[string]bool{"true": true, "*": true, "heddle": true, "shell": true}

// A condition reads a list of boolean expressions over features.
type condition struct {
	tokens []string
	err    error
}

// holds evaluates each expression of a list such as "asserts, !system-windows".
func holds(list string) (values []bool, err error) {
	c := &condition{tokens: regexp.MustCompile(`&&|\|\||(?:\{\{.+?\}\}|[-+=.\w])+|\S`).FindAllString(list, -1)}
	if len(c.tokens) > diag.MaxNesting {
		return nil, fmt.Errorf("the condition is longer than the limit of %d words", diag.MaxNesting)
	}
	for len(c.tokens) > 0 {
		values = append(values, c.or())
		if !c.accept(",") {
			break
		}
	}
	if len(c.tokens) > 0 {
		c.err = fmt.Errorf("unexpected '%s' in the condition", c.tokens[0])
	}
	return values, c.err
}

// or := and { "||" and }
func (c *condition) or() bool {
	value := c.and()
	for c.accept("||") {
		right := c.and()
		value = value || right
	}
	return value
}

// and := operand { "&&" operand }
func (c *condition) and() bool {
	value := c.operand()
	for c.accept("&&") {
		right := c.operand()
		value = value && right
	}
	return value
}

// operand := "!" operand | "(" or ")" | feature
func (c *condition) operand() (value bool) {
	switch {
	case c.accept("!"):
		return !c.operand()
	case c.accept("("):
		value = c.or()
		if !c.accept(")") {
			c.err = errors.New("expected ')' in the condition")
		}
	case len(c.tokens) == 0:
		c.err = errors.New("expected a feature in the condition")
	default:
		value = features[c.tokens[0]]
		c.tokens = c.tokens[1:]
	}
	return value
}

func (c *condition) accept(token string) bool {
	found := len(c.tokens) > 0 && c.tokens[0] == token
	if found {
		c.tokens = c.tokens[1:]
	}
	return found
}

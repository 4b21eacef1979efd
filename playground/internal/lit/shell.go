package lit

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// A command is one program of a RUN line.
type command struct {
	// after joins it to the command before: "|", "&&", "||", or ";" as for the first.
	after string
	// negated says that an odd number of `not` came first.
	negated   bool
	args      []string
	redirects []redirect
}

type redirect struct{ operator, target string }

// The operators, each before its own prefixes.
var (
	joiners    = []string{"||", "|", "&&", ";"}
	duplicates = []string{"2>&1", "1>&2", ">&2"}
	redirects  = []string{"2>>", "2>", "1>", "&>", ">&", ">>", ">", "<"}
	operators  = slices.Concat(joiners, duplicates, redirects)
)

// parseCommands reads a RUN line. Words are expanded after they are split, so a path may hold spaces.
func parseCommands(text string, expand func(string) string) ([]command, error) {
	commands := []command{{after: ";"}}
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		last, operator := &commands[len(commands)-1], ""
		if i := slices.IndexFunc(operators, func(o string) bool { return strings.HasPrefix(text, o) }); i >= 0 {
			operator, text = operators[i], strings.TrimSpace(text[len(operators[i]):])
		}
		if slices.Contains(joiners, operator) {
			commands = append(commands, command{after: operator})
			continue
		} else if slices.Contains(duplicates, operator) {
			last.redirects = append(last.redirects, redirect{operator: operator})
			continue
		}
		word, rest, err := cutWord(text)
		switch {
		case err != nil:
			return nil, err
		case text[0] == '%' && expand(word) == word:
			return nil, fmt.Errorf("the substitution '%s'", word)
		case operator != "":
			last.redirects = append(last.redirects, redirect{operator, expand(word)})
		case word == "not" && last.args == nil:
			last.negated = !last.negated
		default:
			last.args = append(last.args, expand(word))
		}
		text = rest
	}
	if slices.ContainsFunc(commands, func(c command) bool { return c.args == nil }) {
		return nil, errors.New("an empty command")
	}
	return commands, nil
}

// cutWord takes one word off text, without its quotes.
func cutWord(text string) (word, rest string, err error) {
	var out strings.Builder
	quote, i := byte(0), 0
	for ; i < len(text) && (quote != 0 || strings.IndexByte(" \t|&;<>", text[i]) < 0); i++ {
		switch c := text[i]; {
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && (c == '`' || strings.HasPrefix(text[i:], "$(")):
			return "", "", errors.New("command substitution")
		case c == '\\' && i+1 < len(text) && (quote == 0 || quote == '"' && strings.IndexByte(`"\`, text[i+1]) >= 0):
			i++
			out.WriteByte(text[i])
		default:
			out.WriteByte(c)
		}
	}
	switch {
	case quote != 0:
		err = errors.New("a quote that is never closed")
	case text == "":
		err = errors.New("a redirection without a file")
	case i == 0:
		err = fmt.Errorf("'%c' in this place", text[0])
	}
	return out.String(), text[i:], err
}

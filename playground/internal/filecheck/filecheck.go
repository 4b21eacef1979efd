// Package filecheck matches text against the directives of LLVM's FileCheck.
//
// It follows LLVM 22's manual, and its tests compare verdicts with FileCheck's.
// Back-references written inside a regular expression, such as \1, and the word
// boundaries [[:<:]] and [[:>:]] are refused.
//
// directive.go reads a check file into steps, and pattern.go, variable.go, expression.go and format.go read what each
// directive looks for. match.go then takes the steps through the input, and search.go finds one pattern.
package filecheck

import (
	"regexp"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// Options are FileCheck's flags.
type Options struct {
	// Prefixes defaults to CHECK, and CommentPrefixes to COM and RUN.
	Prefixes, CommentPrefixes []string
	// Defines are the arguments of -D, and ImplicitNot those of --implicit-check-not.
	Defines, ImplicitNot []string

	AllowEmpty, AllowUnusedPrefixes, AllowDAGOverlap bool
	FullLines, StrictWhitespace, IgnoreCase          bool
	// ScopedVariables forgets, at each label, the variables that do not start with '$'.
	ScopedVariables bool
}

// Check counts the directives in checks, and returns an error for each that input
// does not meet, at most one between two labels, or for the first that is malformed.
func Check(checks, input *diag.File, options Options) (directives int, errors diag.List) {
	m := &matcher{
		Options:   options,
		searcher:  searcher{ignoreCase: options.IgnoreCase, compiled: map[string]*regexp.Regexp{}},
		variables: newVariables(),
	}
	steps, errors := m.read(checks)
	switch {
	case errors != nil:
		return 0, errors
	case input.Text == "" && !options.AllowEmpty:
		failure := diag.Errorf(steps[0].firstPlace(), "there is nothing to check: '%s' is empty", input.Name)
		return m.directives, diag.List{failure}
	}
	m.input = diag.NewFile(input.Name, m.canonical(input.Text))
	m.run(steps)
	return m.directives, m.errors
}

// canonical makes each run of blanks one space.
func (o *Options) canonical(text string) string {
	if o.StrictWhitespace {
		return text
	}
	var out strings.Builder
	out.Grow(len(text))
	for i := range len(text) {
		if !isBlank(text[i]) {
			out.WriteByte(text[i])
		} else if i == 0 || !isBlank(text[i-1]) {
			out.WriteByte(' ')
		}
	}
	return out.String()
}

const blanks = " \t"

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isNamePart(c byte) bool { return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

func isWordPart(c byte) bool { return c == '-' || isNamePart(c) }

// cutWhile splits text after its leading bytes of one class.
func cutWhile(text string, belongs func(byte) bool) (lead, rest string) {
	end := 0
	for end < len(text) && belongs(text[end]) {
		end++
	}
	return text[:end], text[end:]
}

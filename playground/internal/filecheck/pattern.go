package filecheck

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/playground/internal/ere"
)

// A pattern is what a directive looks for.
type pattern []piece

// A piece is a part of a pattern. It is the first of these that is set.
type piece struct {
	// regex is in Go's syntax, and has no groups that capture.
	regex string
	// value is an expression, to be written in format.
	value expression
	// uses names a string variable.
	uses string
	text string

	// defines names the variable that takes what the piece matches: a number if format is set.
	defines string
	format  format
}

// readPattern reads the text after a directive's colon, on the line with the given number.
func (m *matcher) readPattern(d *directive, text string, line int) (p pattern, err error) {
	text = m.canonical(text)
	if !m.StrictWhitespace || !m.FullLines {
		text = strings.Trim(text, blanks)
	}
	switch {
	case d.kind == empty && text != "":
		return nil, errors.New("no pattern may follow")
	case d.kind == empty:
		return pattern{{regex: "\n$"}}, nil
	case text == "":
		return nil, errors.New("the pattern is empty")
	case d.literal:
		return pattern{{text: text}}, nil
	}
	for text != "" {
		var next piece
		next, text, err = m.cutPiece(text, line, p)
		if err != nil {
			return nil, err
		}
		if d.kind == label && (next.defines != "" || next.uses != "" || next.value != nil) {
			return nil, errors.New("a label can neither define nor use a variable")
		}
		p = append(p, next)
	}
	if m.FullLines && d.kind != not {
		margin := " *"
		if m.StrictWhitespace {
			margin = ""
		}
		p = slices.Concat(pattern{{regex: "^" + margin}}, p, pattern{{regex: margin + "$"}})
	}
	return p, nil
}

// cutPiece takes the next piece off a pattern's text.
//
//	piece := "{{" regex "}}" | "[[" block "]]" | text
func (m *matcher) cutPiece(text string, line int, before pattern) (p piece, rest string, err error) {
	switch {
	case strings.HasPrefix(text, "{{"):
		regex, rest, closed := strings.Cut(text[2:], "}}")
		if !closed {
			return p, "", errors.New("'{{' has no '}}'")
		}
		p.regex, err = ere.Translate(regex)
		return p, rest, err
	case strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[["):
		end := blockEnd(text[2:])
		if end < 0 {
			return p, "", errors.New("'[[' has no ']]'")
		}
		p, err = m.variables.readBlock(text[2:2+end], line, before)
		if err != nil {
			err = fmt.Errorf("in %s: %w", text[:end+4], err)
		}
		return p, text[end+4:], err
	}
	end := 1
	for end < len(text) && !strings.HasPrefix(text[end:], "{{") && !strings.HasPrefix(text[end:], "[[") {
		end++
	}
	return piece{text: text[:end]}, text[end:], nil
}

// blockEnd finds the "]]" that lies outside any brackets, or returns -1.
func blockEnd(text string) int {
	for i, depth := 0, 0; i < len(text) && depth >= 0; i++ {
		switch text[i] {
		case '\\':
			i++
		case '[':
			depth++
		case ']':
			depth--
			if depth < 0 && strings.HasPrefix(text[i:], "]]") {
				return i
			}
		}
	}
	return -1
}

// definition returns the index of the last piece that defines a variable, or -1.
func (p pattern) definition(name string) int {
	for i, piece := range slices.Backward(p) {
		if piece.defines == name {
			return i
		}
	}
	return -1
}

// bind returns the pattern with the variables' values as text. A use that
// remains is of a variable that the pattern itself defines.
func (p pattern) bind(v *variables) (pattern, error) {
	p = slices.Clone(p)
	for i := range p {
		switch piece := &p[i]; {
		case piece.value != nil:
			number, err := piece.value()
			if err == nil {
				piece.text, err = piece.format.write(number)
			}
			if err != nil {
				return nil, err
			}
		case piece.uses != "" && p[:i].definition(piece.uses) < 0:
			text, defined := v.strings[piece.uses]
			if !defined {
				return nil, undefined(piece.uses)
			}
			piece.text = text
			piece.uses = ""
		}
	}
	return p, nil
}

// source returns a regular expression for a piece of a bound pattern. That of
// a use matches whatever the definition could.
func (p pattern) source(i int) string {
	switch piece := p[i]; {
	case piece.uses != "":
		return p.source(p[:i].definition(piece.uses))
	case piece.regex != "":
		return piece.regex
	default:
		return regexp.QuoteMeta(strings.ToValidUTF8(piece.text, "\ufffd"))
	}
}

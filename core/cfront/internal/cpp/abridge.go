package cpp

import (
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/internal/headers"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
)

// Most of what a small program includes is prototypes of functions that it never names, and reading those would take
// longer than compiling the program. A prototype means nothing to a unit in which its name does not occur. So it can be
// passed over on the guess that the name will not, as long as a wrong guess is noticed.

// An abridgement leaves prototypes out of our own headers.
type abridgement struct {
	// mentioned has the words of the main file, and omitted the functions that have been left out.
	mentioned, omitted map[string]bool
	// isMissed says that one of those has been named after all, by a macro or in another file.
	isMissed bool
}

// builtinPrefix makes another name for some functions of the library.
const builtinPrefix = "__builtin_"

// Abridge has the preprocessor leave out of our headers the functions that the main file does not mention.
// It must be called before the first token is read.
func (p *Preprocessor) Abridge() {
	a := &abridgement{mentioned: map[string]bool{}, omitted: make(map[string]bool, 512)}
	for text := p.sources[0].text; text != ""; {
		length := scanWord(text)
		if length > 0 {
			a.mentioned[strings.TrimPrefix(text[:length], builtinPrefix)] = true
		}
		text = text[max(length, 1):]
	}
	p.abridged = a
}

// MissesPrototype reports whether the unit has named a function that [Preprocessor.Abridge] left out.
func (p *Preprocessor) MissesPrototype() bool { return p.abridged != nil && p.abridged.isMissed }

// notice is told of each identifier that the parser gets.
func (a *abridgement) notice(name string) {
	if a.omitted[strings.TrimPrefix(name, builtinPrefix)] {
		a.isMissed = true
	}
}

// omitPrototype passes over the next line of a file if that can be left out, and reports whether it has.
func (p *Preprocessor) omitPrototype(s *source) bool {
	if s.ahead.Kind != token.Ident || !s.ahead.Has(token.StartsLine) || !headers.Holds(s.ahead.Range) {
		return false
	}
	start := s.offset - len(s.ahead.Text)
	if start > 0 && s.text[start-1] != '\n' { // What is indented is part of something else.
		return false
	}
	line, _, _ := strings.Cut(s.text[start:], "\n")
	name := plainPrototype(line)
	// A name that starts with '_' is there for the header's own macros.
	if name == "" || name[0] == '_' || p.abridged.mentioned[name] || p.macros[name] != nil {
		return false
	}
	p.abridged.omitted[name] = true
	s.offset = start + len(line)
	s.next()
	return true
}

// plainPrototype returns the name in a line such as "char *getenv(const char *);", which declares a function and
// nothing else. For any other line it returns "".
func plainPrototype(line string) (name string) {
	head, parameters, _ := strings.Cut(line, "(")
	_, tail, _ := strings.Cut(parameters, ")")
	if tail != ";" {
		return ""
	}
	for head != "" {
		length := scanWord(head)
		name = head[:length]
		isPlain := head[0] == ' ' || head[0] == '*' || length > 0 && name != "typedef" && name != "struct"
		if !isPlain {
			return ""
		}
		head = head[max(length, 1):]
	}
	return name
}

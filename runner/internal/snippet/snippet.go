// Package snippet reads the marked code blocks of documentation, and holds what
// they do against what the text says. web/src/embed/snippet.ts reads the same
// blocks in a browser, and testdata/snippets.json keeps the two in step.
package snippet

import (
	"cmp"
	"errors"
	"html"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/runner/internal/document"
)

type syntaxTable struct{ directive, option, attribute, litmusTitle *regexp.Regexp }

var syntax = sync.OnceValue(func() syntaxTable {
	return syntaxTable{
		directive:   regexp.MustCompile(`^\s*(//|;+|/\*|\(\*)\s*heddle:\s*(.*?)\s*(?:\*[/)])?\s*$`),
		option:      regexp.MustCompile(`([^\s=]+)(?:=(?:"((?:[^"\\]|\\.)*)"|(\S*)))?`),
		attribute:   regexp.MustCompile(`([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|\{(.*?)\}|(\S+)))?`),
		litmusTitle: regexp.MustCompile(`^\s*C \S+\s*\n`),
	}
})

// fileNames gives the name of a snippet's file by each name of its language.
var fileNames = map[string]string{"c": "main.c", "llvm": "main.ll", "ll": "main.ll", "ir": "main.ll", "litmus": "main.litmus"}

// A Snippet is a marked block.
type Snippet struct {
	// Action is the word of the marker, such as "run" or "diff".
	Action  string
	Request playground.Request
	// origins has, for each file, the document's line of each of its own.
	origins map[string][]int
}

// An Error is a fault in a snippet's markers.
type Error struct {
	Line int
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

// Marker returns the line of the comment that marks a block, or 0 if it is not a snippet.
func Marker(block document.Block) int {
	for i, line := range block.Lines {
		if block.Wrapped || IsDirective(line) {
			return block.First + i
		}
		if strings.TrimSpace(withoutStrays(line)) != "" {
			break
		}
	}
	return 0
}

// IsDirective says whether a line is a comment for Heddle, or would be but for stray characters.
func IsDirective(line string) bool { return syntax().directive.MatchString(withoutStrays(line)) }

// withoutStrays returns a line as its author sees it.
func withoutStrays(line string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '：':
			return ':'
		case r == '；':
			return ';'
		case diag.IsStray(r):
			return -1
		}
		return r
	}, line)
}

// findStray returns the error for the first stray character in a block's markers, or nil.
func findStray(block document.Block) *Error {
	for i, line := range block.Lines {
		if stray := diag.IndexStray(line); stray >= 0 && IsDirective(line) {
			return &Error{block.First + i, errors.New(diag.Unexpected(line[stray:]))}
		}
	}
	return nil
}

type source struct {
	name  string
	text  strings.Builder
	lines []int
}

// Read returns the snippet in a marked block.
func Read(block document.Block) (*Snippet, *Error) {
	if fault := findStray(block); fault != nil {
		return nil, fault
	}
	s, given, comment := &Snippet{origins: map[string][]int{}}, options{}, ""
	for _, a := range syntax().attribute.FindAllStringSubmatch(block.Wrapper, -1) {
		if setters[a[1]] != nil {
			given[a[1]] = option{html.UnescapeString(a[2] + a[3] + a[4] + a[5]), block.First}
		}
	}
	sources := []*source{{}}
	for i, line := range block.Lines {
		last, directive := sources[len(sources)-1], syntax().directive.FindStringSubmatch(line)
		if directive == nil {
			if last.lines != nil || strings.TrimSpace(line) != "" {
				last.text.WriteString(line + "\n")
				last.lines = append(last.lines, block.First+i)
			}
			continue
		}
		comment = cmp.Or(comment, directive[1])
		switch name, isFile := strings.CutPrefix(directive[2], "file "); {
		case isFile && last.lines == nil:
			last.name = strings.TrimSpace(name)
		case isFile:
			sources = append(sources, &source{name: strings.TrimSpace(name)})
		case directive[2] != "hide" && directive[2] != "show":
			given.read(directive[2], block.First+i)
		}
	}
	if sources[0].name == "" {
		sources[0].name = fileNames[cmp.Or(given["language"].value, guessLanguage(sources[0].text.String(), comment, block.Language))]
	}
	for _, source := range sources {
		s.add(source)
	}
	fault := given.apply(s)
	if s.Request.Action != playground.Test {
		s.setDataApart()
	}
	return s, fault
}

// guessLanguage goes by the text first, since not every generator keeps a block's language.
func guessLanguage(text, comment, stated string) string {
	switch {
	case syntax().litmusTitle.MatchString(text):
		return "litmus"
	case strings.HasPrefix(comment, ";"):
		return "llvm"
	case comment == "" && fileNames[stated] != "":
		return stated
	}
	return "c"
}

func (s *Snippet) add(source *source) {
	file := playground.File{Name: source.name, Text: playground.Text(strings.TrimRight(source.text.String(), " \t\n") + "\n")}
	s.Request.Files = append(s.Request.Files, file)
	s.origins[file.Name] = source.lines
}

// Locate moves a place in a snippet's file to the document that has the given name.
func (s *Snippet) Locate(place *playground.Place, name string) {
	if lines := s.origins[place.File]; lines != nil && place.Line > 0 {
		place.File, place.Line = name, lines[min(place.Line, len(lines))-1]
	}
}

func unquote(text string) string {
	if plain, err := strconv.Unquote(`"` + text + `"`); err == nil {
		return plain
	}
	return text
}

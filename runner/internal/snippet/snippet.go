// Package snippet finds the marked code blocks of a document, and holds what they do against what the text says.
package snippet

import (
	"html"
	"regexp"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/playground/marker"
	"github.com/heddle-ir/heddle/runner/internal/document"
)

// attribute matches a name and its value, as HTML or JSX writes them.
var attribute = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|\{(.*?)\}|(\S+)))?`)
})

// A Snippet is a marked block of a document.
type Snippet struct {
	*marker.Snippet
	// first is the document's line at which the block starts.
	first int
}

// Marker returns the line of the comment that marks a block, or 0 if it is not a snippet.
func Marker(block document.Block) int {
	for i, line := range block.Lines {
		if block.Wrapped || marker.Is(line) {
			return block.First + i
		}
		if strings.TrimSpace(marker.AsSeen(line)) != "" {
			break
		}
	}
	return 0
}

// Read returns the snippet in a marked block.
func Read(block document.Block) (*Snippet, *document.Fault) {
	attributes := map[string]string{}
	for _, match := range attribute().FindAllStringSubmatch(block.Wrapper, -1) {
		value := strings.Join(match[2:], "") // Only one of its forms has matched.
		attributes[match[1]] = html.UnescapeString(value)
	}
	read, fault := marker.Read(marker.Block{
		Text:       playground.Text(strings.Join(block.Lines, "\n")),
		Language:   block.Language,
		Attributes: attributes,
	})
	if fault != nil {
		return nil, &document.Fault{Line: block.First + max(fault.Line-1, 0), Message: fault.Message}
	}
	return &Snippet{Snippet: read, first: block.First}, nil
}

// Locate moves a place in a snippet's file to the document that has the given name.
func (s *Snippet) Locate(place *playground.Place, name string) {
	if line := s.Origin(*place); line > 0 {
		place.File = name
		place.Line = s.first + line - 1
	}
}

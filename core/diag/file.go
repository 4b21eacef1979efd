// Package diag holds source positions, and diagnostics and remarks as values.
//
// A [File] is a text, a [Range] is some bytes of it, and a [Diagnostic] is a message about a range. Ranges are
// what the IR carries around; lines and columns are worked out only when something is shown:
//
//	f := diag.NewFile("a.c", "int x = y;")
//	fmt.Print(diag.Errorf(f.Range(8, 9), "'y' is not declared").String())
//
//	a.c:1:9: error: 'y' is not declared
//	int x = y;
//	        ^
//
// The rest is wording that every reader shares: [DidYouMean] for a misspelt name, and [Unexpected] for a
// character that has no place in code.
package diag

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits on input, which every reader enforces and names when it refuses.
const (
	// MaxInput is the largest source text, in bytes.
	MaxInput = 64 << 20
	// MaxNesting is the deepest nesting of any construct. It keeps recursive
	// readers within the small stack of a browser's worker.
	MaxNesting = 256
)

// A File is a named source text.
type File struct {
	Name string
	// Text has no byte order mark, and its lines end in "\n" alone.
	Text string

	indexOnce  sync.Once
	lineStarts []int32
}

// NewFile returns a File whose text is the same however an editor saved it.
func NewFile(name, text string) *File {
	text = strings.ReplaceAll(Decode(text), "\r\n", "\n")
	return &File{Name: name, Text: strings.ReplaceAll(text, "\r", "\n")}
}

// Decode returns the text of a file by its byte order mark, and without it. A file that has none stays as it is.
func Decode(saved string) string {
	text, _, _ := transform.String(unicode.BOMOverride(transform.Nop), saved) // What is malformed becomes U+FFFD.
	return text
}

// Range returns the bytes of f from start up to, but not including, end.
func (f *File) Range(start, end int) Range {
	return Range{File: f, Start: int32(start), End: int32(end)}
}

// Position returns the line and column of a byte offset.
func (f *File) Position(offset int) Position {
	lines := f.lines()
	line, atStart := slices.BinarySearch(lines, int32(offset))
	if !atStart {
		line--
	}
	return Position{File: f.Name, Line: line + 1, Column: offset - int(lines[line]) + 1}
}

// Line returns the text of a line, counted from 1, or "" if there is none.
func (f *File) Line(line int) string {
	lines := f.lines()
	if line < 1 || line > len(lines) {
		return ""
	}
	if line == len(lines) {
		return f.Text[lines[line-1]:]
	}
	return f.Text[lines[line-1] : lines[line]-1]
}

// lines indexes the text on first use, since most files never need a position.
func (f *File) lines() []int32 {
	f.indexOnce.Do(func() {
		f.lineStarts = []int32{0}
		offset := 0
		for line := range strings.Lines(f.Text) {
			offset += len(line)
			if strings.HasSuffix(line, "\n") {
				f.lineStarts = append(f.lineStarts, int32(offset))
			}
		}
	})
	return f.lineStarts
}

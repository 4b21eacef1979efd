// Package document finds the code blocks of Markdown, MDX and reStructuredText,
// and rewrites them in place.
//
// It reads lines and builds no tree, because site generators nest blocks in
// containers of their own (admonitions, tabs, JSX) that no one parser knows.
package document

import (
	"path"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A Document is a file's text and its code blocks.
type Document struct {
	Blocks []Block
	// saved has the bytes of the file, and raw its decoded lines with their endings.
	saved string
	raw   []string
}

// A Block is a code block.
type Block struct {
	Language string
	// Lines are the code, without the indentation of its container. The first is line First of the file.
	Lines []string
	First int
	// Wrapper holds the attributes of a <heddle-snippet> tag just before the block, if Wrapped.
	Wrapper string
	Wrapped bool

	// indent starts each line in the file.
	indent string
	// opening is the line of the block's fence or directive.
	opening int
	// fence opens and closes the block, if it has one, and info follows it at the opening.
	fence, info string
	// unclosed says what shows that the closing fence is missing, if it is.
	unclosed string
	// contentDepth is the column in which the content of a directive usually starts.
	contentDepth int
}

var readers = map[string]func(lines []string) []Block{
	".md": readMarkdown, ".markdown": readMarkdown, ".mdx": readMarkdown, ".rst": readRST,
}

// Is says whether a file is a document, by its name.
func Is(name string) bool { return readers[strings.ToLower(path.Ext(name))] != nil }

// Read finds the blocks of a file for which [Is] holds.
func Read(name, saved string) *Document {
	d := &Document{saved: saved, raw: splitLines(diag.Decode(saved))}
	lines := make([]string, len(d.raw))
	for i, line := range d.raw {
		lines[i] = strings.TrimRight(line, "\r\n")
	}
	d.Blocks = readers[strings.ToLower(path.Ext(name))](lines)
	return d
}

// Rewrite returns the file with new lines in some blocks, given by their indices. Every other byte stays.
// [Document.Endangers] must have found no fault with any of them.
func (d *Document) Rewrite(replacements map[int][]string) (string, error) {
	raw := slices.Clone(d.raw)
	// While blocks are rewritten, the last line has an ending like all others.
	lent := ""
	if endingOf(raw[len(raw)-1]) == "" {
		lent = endingOf(raw[0])
		raw[len(raw)-1] += lent
	}
	for i, b := range slices.Backward(d.Blocks) {
		if lines, replaced := replacements[i]; replaced {
			raw = b.rewrite(raw, lines)
		}
	}
	return d.encode(strings.TrimSuffix(strings.Join(raw, ""), lent))
}

// rewrite replaces the block's lines among those of the file, and lengthens its fences if a new line would close it.
func (b Block) rewrite(raw, lines []string) []string {
	start := b.First - 1
	end := start + len(b.Lines)
	newline := endingOf(raw[b.opening-1])
	var written []string
	if b.fence == "" && !isBlank(raw[start-1]) {
		written = []string{newline} // It parts a directive from its content.
	}
	fence := b.fence
	for _, line := range lines {
		written = append(written, strings.TrimRight(b.indent+line, " \t")+newline)
		for fence != "" && strings.HasPrefix(strings.TrimSpace(line), fence) {
			fence += fence[:1]
		}
	}
	if fence != b.fence {
		raw[b.opening-1] = strings.Replace(raw[b.opening-1], b.fence, fence, 1)
		raw[end] = strings.Replace(raw[end], b.fence, fence, 1)
	}
	return slices.Replace(raw, start, end, written...)
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// depthOf returns the width of a line's indentation, with a tab stop at every eighth column.
func depthOf(line string) (depth int) {
	const tabStop = 8
	for _, blank := range indentOf(line) {
		if blank == '\t' {
			depth += tabStop - depth%tabStop
		} else {
			depth++
		}
	}
	return depth
}

// indented returns the block of the lines from start on that are indented by more than depth.
func indented(lines []string, start, depth int) Block {
	b := Block{First: start + 1}
	for i := start; i < len(lines) && (isBlank(lines[i]) || depthOf(lines[i]) > depth); i++ {
		if isBlank(lines[i]) {
			continue
		}
		if b.Lines == nil {
			b.First = i + 1
		}
		b.Lines = lines[b.First-1 : i+1]
	}
	b.Lines, b.indent = Dedent(b.Lines)
	return b
}

// Dedent takes off the indentation that all lines share.
func Dedent(lines []string) (dedented []string, indent string) {
	found := false
	for _, line := range lines {
		if own := indentOf(line); !isBlank(line) && (!found || len(own) < len(indent)) {
			indent = own
			found = true
		}
	}
	for _, line := range lines {
		dedented = append(dedented, cutIndent(line, indent))
	}
	return dedented, indent
}

// cutIndent takes off as much of indent as the line has.
func cutIndent(line, indent string) string {
	shared := 0
	for shared < min(len(line), len(indent)) && line[shared] == indent[shared] {
		shared++
	}
	return line[shared:]
}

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
)

// A Document is a file's text and its code blocks.
type Document struct {
	Blocks []Block
	// raw has the lines with their endings, and lines has them without.
	raw, lines []string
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
	// fence opens and closes the block, if it has one.
	fence string
}

var readers = map[string]func(lines []string) []Block{
	".md": readMarkdown, ".markdown": readMarkdown, ".mdx": readMarkdown, ".rst": readRST,
}

// Is says whether a file is a document, by its name.
func Is(name string) bool { return readers[strings.ToLower(path.Ext(name))] != nil }

// Read finds the blocks of a file for which [Is] holds.
func Read(name, text string) *Document {
	d := &Document{raw: slices.Collect(strings.Lines(text))}
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		d.lines = append(d.lines, strings.TrimRight(line, "\r\n"))
	}
	d.Blocks = readers[strings.ToLower(path.Ext(name))](d.lines)
	return d
}

// Rewrite returns the text with new lines in some blocks, given by their indices. Every other byte stays.
func (d *Document) Rewrite(replacements map[int][]string) string {
	newline, raw := "\n", slices.Clone(d.raw)
	if strings.HasSuffix(raw[0], "\r\n") {
		newline = "\r\n"
	}
	unended := !strings.HasSuffix(raw[len(raw)-1], "\n")
	if unended {
		raw[len(raw)-1] += newline
	}
	for i, b := range slices.Backward(d.Blocks) {
		if lines, replaced := replacements[i]; replaced {
			raw = b.rewrite(raw, lines, newline)
		}
	}
	if unended {
		raw[len(raw)-1] = strings.TrimSuffix(raw[len(raw)-1], newline)
	}
	return strings.Join(raw, "")
}

func (b Block) rewrite(raw, lines []string, newline string) []string {
	start, end, fence := b.First-1, b.First-1+len(b.Lines), b.fence
	var written []string
	if fence == "" && !isBlank(raw[start-1]) {
		written = []string{newline} // It parts a directive from its content.
	}
	for _, line := range lines {
		written = append(written, strings.TrimRight(b.indent+line, " \t")+newline)
		for fence != "" && strings.HasPrefix(strings.TrimSpace(line), fence) {
			fence += fence[:1]
		}
	}
	if fence != b.fence {
		raw[start-1] = strings.Replace(raw[start-1], b.fence, fence, 1)
		if end < len(raw) {
			raw[end] = strings.Replace(raw[end], b.fence, fence, 1)
		}
	}
	return slices.Replace(raw, start, end, written...)
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }

// indented returns the block of the lines from start on that are indented by more than depth.
func indented(lines []string, start, depth int) Block {
	b := Block{First: start + 1}
	for i := start; i < len(lines) && (isBlank(lines[i]) || len(indentOf(lines[i])) > depth); i++ {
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
			indent, found = own, true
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

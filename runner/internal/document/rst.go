package document

import (
	"slices"
	"strings"
)

var codeDirectives = []string{"code-block", "code", "sourcecode"}

func readRST(lines []string) (blocks []Block) {
	for i := 0; i < len(lines); i++ {
		text := strings.TrimSpace(lines[i])
		for _, bullet := range []string{"- ", "* ", "#. "} {
			text = strings.TrimPrefix(text, bullet)
		}
		depth := strings.Index(lines[i], text)
		markup, explicit := strings.CutPrefix(text+" ", ".. ")
		name, argument, isDirective := strings.Cut(markup, ":: ")
		var b Block
		switch {
		case explicit && isDirective && slices.Contains(codeDirectives, strings.TrimSpace(name)):
			start := i + 1
			for start < len(lines) && strings.HasPrefix(strings.TrimSpace(lines[start]), ":") {
				start++
			}
			if b = indented(lines, start, depth); b.Lines == nil {
				b.indent = strings.Repeat(" ", depth+len(".. "))
			}
			if start > i+1 && b.Lines == nil {
				b.indent = indentOf(lines[i+1])
			}
			b.Language = strings.TrimSpace(argument)
			blocks = append(blocks, b)
		case explicit && !isDirective && !strings.HasPrefix(markup, "_"): // A comment, to be skipped.
			b = indented(lines, i+1, depth)
		case !explicit && strings.HasSuffix(text, "::"):
			b = indented(lines, i+1, depth)
			blocks = append(blocks, b)
		default:
			continue
		}
		i = b.First + len(b.Lines) - 2
	}
	return blocks
}

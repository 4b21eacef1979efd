package document

import (
	"slices"
	"strings"
)

var codeDirectives = []string{"code-block", "code", "sourcecode"}

// readRST returns the blocks of code directives, and the literal ones that follow "::".
func readRST(lines []string) (blocks []Block) {
	for i := 0; i < len(lines); i++ {
		text, margin := cutBullets(lines[i])
		depth := depthOf(margin)
		markup, explicit := strings.CutPrefix(text+" ", ".. ")
		name, argument, isDirective := strings.Cut(markup, ":: ")
		var b Block
		switch {
		case explicit && isDirective && slices.Contains(codeDirectives, strings.TrimSpace(name)):
			b = directiveContent(lines, i, margin)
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
		i = b.First + len(b.Lines) - 2 // the index of the block's last line
	}
	return blocks
}

// cutBullets returns the text of a line after any bullets, and blanks that reach to where it starts.
func cutBullets(line string) (text, margin string) {
	text = strings.TrimSpace(line)
	margin = indentOf(line)
	for _, bullet := range []string{"- ", "* ", "+ ", "#. "} {
		if rest, isItem := strings.CutPrefix(text, bullet); isItem {
			margin += strings.Repeat(" ", len(bullet)) + indentOf(rest)
			text = strings.TrimSpace(rest)
		}
	}
	return text, margin
}

// directiveContent returns the block of the directive that stands after a margin in lines[at].
func directiveContent(lines []string, at int, margin string) Block {
	depth := depthOf(margin)
	start := at + 1
	for start < len(lines) && depthOf(lines[start]) > depth && strings.HasPrefix(strings.TrimSpace(lines[start]), ":") {
		start++
	}
	usualIndent := margin + strings.Repeat(" ", len(".. "))
	if start > at+1 {
		usualIndent = indentOf(lines[at+1])
	}
	b := indented(lines, start, depth)
	b.opening = at + 1
	b.contentDepth = depthOf(usualIndent)
	if b.Lines == nil {
		b.indent = usualIndent
	}
	return b
}

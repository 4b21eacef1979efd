package document

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
)

type markdownSyntax struct{ fence, listMarker, language, wrapper, option *regexp.Regexp }

var markdown = sync.OnceValue(func() markdownSyntax {
	return markdownSyntax{
		fence:      regexp.MustCompile("^((?:[ \t>]|[-*+:] |[0-9]+[.)] )*)(?:(`{3,})([^`]*)|(~{3,})(.*))$"),
		listMarker: regexp.MustCompile(`[^ \t>]`),
		language:   regexp.MustCompile(`^\s*(?:\{(?:code-block|code|sourcecode)\}|\{\s*\.)?\s*([\w+-]*)`),
		wrapper:    regexp.MustCompile(`<heddle-snippet((?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?)>\s*$`),
		option:     regexp.MustCompile(`^:[\w-]+:`),
	}
})

// comments are those of HTML and MDX. A block inside one is not on the site.
var comments = map[string]string{"<!--": "-->", "{/*": "*/}"}

// readMarkdown returns the fenced blocks, and the indented ones that start with a comment.
func readMarkdown(lines []string) (blocks []Block) {
	syntax := markdown()
	// containers are the fences of the open MyST directives, such as ```{note}, which hold Markdown.
	var containers []string
	prose := 0 // where the text since the last block starts
	for i := 0; i < len(lines); i++ {
		opening := syntax.fence.FindStringSubmatch(lines[i])
		if opening == nil {
			if startsIndentedCode(lines, i) {
				blocks = append(blocks, indented(lines, i, depthOf(lines[i])-1))
				i += len(blocks[len(blocks)-1].Lines) - 1
			}
			i = skipComment(lines, i)
			continue
		}
		// Of the groups for back quotes and those for tildes, only one pair has matched.
		fence := opening[2] + opening[4]
		info := strings.TrimSpace(opening[3] + opening[5])
		b := Block{First: i + 2, opening: i + 1, fence: fence, info: info}
		b.Language = syntax.language.FindStringSubmatch(info)[1]
		switch {
		case info == "" && slices.Contains(containers, fence):
			containers = containers[:len(containers)-1]
			continue
		case b.Language == "" && strings.HasPrefix(info, "{") && !strings.Contains(info, "code"):
			containers = append(containers, fence)
			continue
		}
		if tag := syntax.wrapper.FindStringSubmatch(strings.Join(lines[prose:i], "\n")); tag != nil {
			b.Wrapper = tag[1]
			b.Wrapped = true
		}
		b.indent = syntax.listMarker.ReplaceAllString(opening[1], " ")
		i = b.readContent(lines, containers)
		blocks = append(blocks, b)
		prose = min(i+1, len(lines))
	}
	return blocks
}

// readContent takes in the lines after the opening fence, and returns the index of the one that ends the block.
func (b *Block) readContent(lines, containers []string) (end int) {
	for end = b.opening; end < len(lines) && !b.closedBy(lines[end]); end++ {
		line := cutIndent(lines[end], b.indent)
		if b.Lines == nil && strings.HasPrefix(b.info, "{") && markdown().option.MatchString(line) {
			b.First++
			continue
		}
		b.Lines = append(b.Lines, line)
		if b.unclosed == "" && b.isReopenedBy(line) {
			b.unclosed = fmt.Sprintf("line %d opens another block inside it", end+1)
		}
	}
	if b.unclosed != "" {
		return end
	}
	if end == len(lines) {
		b.unclosed = "it runs to the end of the file"
	} else if closing := strings.Trim(lines[end], " \t>"); closing != b.fence && slices.Contains(containers, closing) {
		b.unclosed = fmt.Sprintf("line %d closes the directive around it", end+1)
	}
	return end
}

// isReopenedBy says whether a line within the block opens one whose closing fence would close this one too.
func (b Block) isReopenedBy(line string) bool {
	if !strings.Contains(line, b.fence) {
		return false
	}
	opening := markdown().fence.FindStringSubmatch(line)
	return opening != nil && strings.HasPrefix(opening[2]+opening[4], b.fence) && !isBlank(opening[3]+opening[5])
}

func (b Block) closedBy(line string) bool {
	line = cutIndent(line, b.indent)
	fence := strings.TrimSpace(line)
	return len(indentOf(line)) < 4 && strings.HasPrefix(fence, b.fence) && strings.Trim(fence, b.fence[:1]) == ""
}

// startsIndentedCode tells code from the text of a list or an admonition by a comment that opens it.
func startsIndentedCode(lines []string, i int) bool {
	indent := indentOf(lines[i])
	opensComment := func(opening string) bool { return strings.HasPrefix(lines[i][len(indent):], opening) }
	isIndented := len(indent) >= 4 || strings.Contains(indent, "\t")
	startsParagraph := i == 0 || isBlank(lines[i-1])
	return isIndented && startsParagraph && slices.ContainsFunc([]string{"//", "/*", "(*", ";"}, opensComment)
}

// skipComment returns the last line of a comment that starts line i, or else i.
func skipComment(lines []string, i int) int {
	for opening, closing := range comments {
		if strings.HasPrefix(strings.TrimSpace(lines[i]), opening) {
			for i < len(lines)-1 && !strings.Contains(lines[i], closing) {
				i++
			}
			break
		}
	}
	return i
}

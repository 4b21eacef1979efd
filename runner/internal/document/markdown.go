package document

import (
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

func readMarkdown(lines []string) (blocks []Block) {
	syntax := markdown()
	// containers are the fences of the open MyST directives, such as ```{note}, which hold Markdown.
	var containers []string
	for i, prose := 0, 0; i < len(lines); i++ {
		opening := syntax.fence.FindStringSubmatch(lines[i])
		if opening == nil {
			if startsIndentedCode(lines, i) {
				blocks = append(blocks, indented(lines, i, len(indentOf(lines[i]))-1))
				i += len(blocks[len(blocks)-1].Lines) - 1
			}
			i = skipComment(lines, i)
			continue
		}
		fence, info := opening[2]+opening[4], strings.TrimSpace(opening[3]+opening[5])
		b := Block{Language: syntax.language.FindStringSubmatch(info)[1], First: i + 2, fence: fence}
		switch {
		case info == "" && slices.Contains(containers, fence):
			containers = containers[:len(containers)-1]
			continue
		case b.Language == "" && strings.HasPrefix(info, "{") && !strings.Contains(info, "code"):
			containers = append(containers, fence)
			continue
		}
		if tag := syntax.wrapper.FindStringSubmatch(strings.Join(lines[prose:i], "\n")); tag != nil {
			b.Wrapper, b.Wrapped = tag[1], true
		}
		b.indent = syntax.listMarker.ReplaceAllString(opening[1], " ")
		for i++; i < len(lines) && !b.closedBy(lines[i]); i++ {
			if line := cutIndent(lines[i], b.indent); b.Lines == nil && strings.HasPrefix(info, "{") && syntax.option.MatchString(line) {
				b.First++
			} else {
				b.Lines = append(b.Lines, line)
			}
		}
		blocks, prose = append(blocks, b), min(i+1, len(lines))
	}
	return blocks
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
	return (len(indent) >= 4 || strings.Contains(indent, "\t")) && (i == 0 || isBlank(lines[i-1])) &&
		slices.ContainsFunc([]string{"//", "/*", "(*", ";"}, opensComment)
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

package document

import (
	"fmt"
	"slices"
	"strings"
)

// A Fault says that a block runs on past where its author meant it to end.
type Fault struct {
	// Line is that of the block's opening fence or directive.
	Line    int
	Message string
}

// Unclosed returns the fault of a block whose closing fence is missing, or else nil.
func (b Block) Unclosed() *Fault {
	if b.unclosed == "" {
		return nil
	}
	return &Fault{b.opening, fmt.Sprintf("the fence '%s' is not closed: %s", b.fence+b.info, b.unclosed)}
}

// Endangers returns the fault of a block that may hold more than its author meant it to, so that to replace its lines
// with the given ones could delete part of the document. It returns nil if that is safe.
func (d *Document) Endangers(index int, replacement []string) *Fault {
	b := d.Blocks[index]
	if fault := b.Unclosed(); fault != nil {
		return fault
	}
	if b.fence == "" {
		return b.swallowsProse(replacement)
	}
	kept := trimmedSet(replacement)
	for i, line := range b.Lines {
		if looksLikeFence(line) && !kept[strings.TrimSpace(line)] {
			const format = "line %d does not match it; correct that line, or delete it if it is output"
			b.unclosed = fmt.Sprintf(format, b.First+i)
			return b.Unclosed()
		}
	}
	// A block that took another's opening fence for its own end turns the fences after it inside out: each closing one
	// then opens a block without a language, and the last of these has no end.
	for _, next := range d.Blocks[index+1:] {
		if next.info != "" {
			break
		}
		if next.unclosed != "" {
			b.unclosed = fmt.Sprintf("line %d seems to open another block, since the fence on line %d has no partner",
				b.First+len(b.Lines), next.opening)
			return b.Unclosed()
		}
	}
	return nil
}

// swallowsProse looks in the content of a directive for text that is indented only by mistake.
func (b Block) swallowsProse(replacement []string) *Fault {
	kept := trimmedSet(replacement)
	for i, line := range b.Lines {
		text := strings.TrimSpace(line)
		if i == 0 || text == "" || !isBlank(b.Lines[i-1]) || kept[text] {
			continue
		}
		isMarkup := strings.HasPrefix(text, ".. ") && strings.Contains(text, "::")
		// A program may indent its first line, but the lines after it still start in the column of the content.
		isOutdented := depthOf(line) < depthOf(b.Lines[0]) && depthOf(b.indent+line) < b.contentDepth
		if isMarkup || isOutdented {
			const format = "the output block does not end before line %d, which is indented further than its directive"
			return &Fault{b.opening, fmt.Sprintf(format, b.First+i)}
		}
	}
	return nil
}

// nearFences are what people type, or editors make, in place of a closing fence.
var nearFences = []string{"`", "~~", "'''", "´´", "’’", "‘‘", "｀｀"}

// looksLikeFence says whether a line may have been meant to close a block, or to open the next.
func looksLikeFence(line string) bool {
	text := strings.Trim(line, " \t>")
	return strings.Contains(text, "``") || strings.HasPrefix(text, "~~~") ||
		slices.ContainsFunc(nearFences, func(fence string) bool {
			return strings.HasPrefix(text, fence) && strings.Trim(text, fence+" ") == ""
		})
}

func trimmedSet(lines []string) map[string]bool {
	set := make(map[string]bool, len(lines))
	for _, line := range lines {
		set[strings.TrimSpace(line)] = true
	}
	return set
}

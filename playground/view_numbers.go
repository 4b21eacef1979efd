package playground

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/ir"
)

// What has no name is printed with a number, and one instruction fewer changes every number
// after it. So a diff compares lines in which each number is replaced by what it stands for.

// A numberedListing is a listing that remembers which value had which number when it was printed.
type numberedListing struct {
	asm.Listing
	// identities has, for each function, the identity of the value with each number.
	identities map[*ir.Function][]int
}

// identities gives each value a number that it keeps through all stages, since those change a module in place.
type identities struct {
	numbers map[ir.Value]int
	// original, if it is set, leads from a stage that is made of copies back to that module.
	original func(ir.Value) ir.Value
}

// numbered returns the identities of a function's unnamed values, in the order in which the printer numbers them.
func (known identities) numbered(f *ir.Function) (list []int) {
	add := func(v ir.Value, name string) {
		if name != "" || v.Type() == ir.Void {
			return
		}
		if known.original != nil {
			v = known.original(v)
		}
		if known.numbers[v] == 0 {
			known.numbers[v] = len(known.numbers) + 1
		}
		list = append(list, known.numbers[v])
	}
	for _, param := range f.Params {
		add(param, param.Name())
	}
	for _, block := range f.Blocks {
		add(block, block.Name())
		for instr := range block.Instrs() {
			add(instr, instr.Name())
		}
	}
	return list
}

// numberPattern matches a string, which hides any number in it; the number of a value, an attribute
// group or a metadata node; a label; and the space before a comment, whose width follows the label's.
var numberPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`"[^"]*"|[%#!]\d+|^\d+:| +;`)
})

// meanings returns the lines of the listing with no number that a change elsewhere could shift.
func (l numberedListing) meanings(lines []string) []string {
	definitions := groupsAndNodes(lines)
	meanings := make([]string, len(lines))
	for i, line := range lines {
		values := l.identities[l.Lines[i].Func]
		meanings[i] = numberPattern().ReplaceAllStringFunc(line, func(match string) string {
			if definition, isDefined := definitions[match]; isDefined {
				return definition
			}
			number, err := strconv.Atoi(strings.Trim(match, "%:"))
			if err != nil || number >= len(values) {
				return strings.TrimSpace(match)
			}
			return "%" + strconv.Itoa(values[number])
		})
	}
	return meanings
}

// groupsAndNodes returns the text of each attribute group and metadata node, by a name
// such as "#0" or "!3". The numbers within that text are left out.
func groupsAndNodes(lines []string) map[string]string {
	definitions := map[string]string{}
	for _, line := range lines {
		name, text, _ := strings.Cut(strings.TrimPrefix(line, "attributes "), " = ")
		if !strings.HasPrefix(name, "#") && !strings.HasPrefix(name, "!") {
			continue
		}
		definitions[name] = numberPattern().ReplaceAllStringFunc(text, func(match string) string {
			if match[0] == '!' {
				return "!"
			}
			return match
		})
	}
	return definitions
}

package remedy

import (
	"strings"

	"github.com/heddle-ir/heddle/core/cfront/outline"
)

// This file reads from the source how many elements a pointer leads to, as a section in a clause must say.

// allocatedLength returns the text of the number of elements, if a pointer is only ever given one allocation, and
// that shows the number. A bound that merely holds for this input would be a wrong cure.
func allocatedLength(v *outline.Variable, elementSize, mostBytes int64) string {
	source, value := onlyValueOf(v)
	if source == nil {
		return ""
	}
	for _, call := range source.Calls {
		if !outline.Covers(value.Range, call.Range) || !isFixed(source.UsesIn(call.Range), source) {
			continue
		}
		// A size that is no constant has the Number 0, and so passes.
		switch args := call.Args; {
		case call.Name == "calloc" && len(args) == 2:
			if args[1].Is(elementSize) && args[0].Number*elementSize <= mostBytes {
				return args[0].Range.Text()
			}
		case call.Name == "malloc" && len(args) == 1 && args[0].Number <= mostBytes:
			return countIn(args[0].Range.Text())
		}
	}
	return ""
}

// onlyValueOf returns the one value that a variable is given, apart from a constant that it starts with, and the
// statement that gives it. That is nil if there is none, or if there are several.
func onlyValueOf(v *outline.Variable) (*outline.Stmt, outline.Value) {
	settings := those(v.Uses, func(use *outline.Use) bool { return use.IsWhole && mayChange(use) })
	isParameter := v.Declaration == nil && !v.IsGlobal()
	startsEmpty := v.Initial.IsConstant || !v.Initial.Range.IsValid()
	switch {
	case len(settings) == 0:
		return v.Declaration, v.Initial
	case len(settings) == 1 && startsEmpty && !isParameter:
		return settings[0].Stmt, settings[0].Stored
	}
	return nil, outline.Value{}
}

// isFixed reports whether the variables of some uses are not changed from a statement on.
func isFixed(uses []*outline.Use, from *outline.Stmt) bool {
	return every(uses, func(use *outline.Use) bool {
		return every(those(use.Variable.Uses, mayChange), func(change *outline.Use) bool {
			return change.Stmt.Function == from.Function && change.Range.End <= from.Range.Start
		})
	})
}

// countIn returns "n" for "n * sizeof(int)" and for "sizeof(int) * n", and "n * 2" for "n * sizeof(int) * 2".
// For a size that is not such a product it returns "".
func countIn(size string) string {
	before, operand, hasSize := strings.Cut(size, "sizeof")
	after := afterOperand(operand)
	if !hasSize || strings.Contains(operand, "sizeof") || !isProduct(before+"1"+after) {
		return ""
	}
	before, isAfterFactor := strings.CutSuffix(strings.TrimSpace(before), "*")
	after, isBeforeFactor := strings.CutPrefix(strings.TrimSpace(after), "*")
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	switch {
	case isAfterFactor && isBeforeFactor:
		return before + " * " + after
	case isAfterFactor && after == "" || isBeforeFactor && before == "":
		return before + after
	}
	return ""
}

// afterOperand returns what follows that of a sizeof, which is in parentheses or else like "*p" and "p[0]".
func afterOperand(text string) string {
	text = strings.TrimSpace(text)
	if strings.HasPrefix(text, "(") {
		_, rest, _ := strings.Cut(text, ")")
		return rest
	}
	text = strings.TrimLeft(text, "* ")
	if end := strings.IndexAny(text, " *+"); end >= 0 {
		return text[end:]
	}
	return ""
}

// isProduct reports whether an expression has, outside its brackets, no operator that binds less tightly than "*".
func isProduct(text string) bool {
	depth := 0
	for _, char := range strings.ReplaceAll(text, "->", ".") {
		switch {
		case char == '(' || char == '[':
			depth++
		case char == ')' || char == ']':
			depth--
		case depth == 0 && strings.ContainsRune("+-%<>=&|^?,", char):
			return false
		}
	}
	return true
}

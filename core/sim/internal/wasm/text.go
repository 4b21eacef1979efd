package wasm

import (
	"fmt"
	"math"
	"strings"
)

// A Line is one of a module's text, with the Origin of its instruction, or else 0.
type Line struct {
	Text   string
	Origin uint32
}

// deepestIndent keeps the blocks of a large function from pushing its code out of sight.
const deepestIndent = 16

// Text returns the module in WebAssembly's text format.
func (m Module) Text() []Line {
	lines := []Line{{Text: "(module"}, {Text: `  (import "host" "mem" (memory 0))`}}
	for _, f := range m {
		head, locals := "  (func $"+f.Name, ""
		if f.Exported {
			head += fmt.Sprintf(" (export %q)", f.Name)
		}
		for i, local := range f.Locals {
			if i < f.Params {
				head += fmt.Sprintf(" (param $%s %s)", local.Name, local.Type)
			} else {
				locals += fmt.Sprintf(" (local $%s %s)", local.Name, local.Type)
			}
		}
		lines = append(lines, Line{}, Line{Text: head + " (result i32)"}, Line{Text: strings.TrimRight("   "+locals, " ")})
		depth := 2
		for _, in := range f.Body {
			if in.Op == "end" {
				depth--
			}
			if lines = append(lines, Line{strings.Repeat("  ", min(depth, deepestIndent)) + in.String(), in.Origin}); in.opens() {
				depth++
			}
		}
		lines = append(lines, Line{Text: "  )"})
	}
	return append(lines, Line{Text: ")"})
}

func (in Instr) String() string {
	switch x := math.Float64frombits(uint64(in.Number)); {
	case in.Names != nil:
		return in.Op + " $" + strings.Join(in.Names, " $")
	case in.isAccess():
		return fmt.Sprintf("%s offset=%d align=1", in.Op, in.Number)
	case in.Op == "f64.const" && math.IsNaN(x):
		return fmt.Sprintf("%s %snan:%#x", in.Op, "-"[:uint64(in.Number)>>63], in.Number&(1<<52-1))
	case in.Op == "f64.const":
		return strings.ToLower(fmt.Sprint(in.Op, " ", x))
	case strings.HasSuffix(in.Op, ".const"):
		return fmt.Sprint(in.Op, " ", in.Number)
	}
	return in.Op
}

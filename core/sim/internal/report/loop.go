package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/analysis/loops"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// At most deepestNest loops are described, from the outermost searchedFrames calls.
const (
	deepestNest    = 4
	searchedFrames = 32
)

// Loops returns a note on each loop that a thread is in, from the outermost,
// that says what would end it.
func (w Writer) Loops(frames []bytecode.Frame) (notes diag.List) {
	for depth, frame := range frames[:min(len(frames), searchedFrames)] {
		block := w.Program.Instr(frame.Site).Block()
		around := slices.DeleteFunc(loops.Find(block.Func(), func(*ir.Block) bool { return true }), func(l *loops.Loop) bool { return !l.Contains(block) })
		for i, loop := range around[:min(len(around), deepestNest-len(notes))] {
			notes.Add(w.loop(frame, loop, depth == len(frames)-1 && i == len(around)-1))
		}
	}
	if len(frames) > searchedFrames {
		last := frames[len(frames)-1]
		message := fmt.Sprintf("it is %d calls deep, in %s()", len(frames), source.FunctionName(last.Function.Source))
		notes.Add(source.Diagnostic(diag.Note, w.Program.Instr(last.Site), message))
	}
	return notes
}

func (w Writer) loop(frame bytecode.Frame, loop *loops.Loop, isInnermost bool) diag.Diagnostic {
	exits, at := loop.Exits(), loop.Latch.Terminator()
	bound := "which has no way out"
	if len(exits) > 0 {
		at, bound = exits[0].From.Terminator(), "which has not ended"
		// A loop that tests at its end may be in its first turn, and have no values to show.
		if test := w.condition(frame, at, loop); test != "" && (isInnermost || exits[0].From == loop.Header) {
			bound = "which goes on " + test
		}
	}
	return source.Diagnostic(diag.Note, at, fmt.Sprintf("it is in the loop at line %d, %s", source.Locate(at).Line, bound))
}

// exitTest returns the comparison that decides on a loop's first way out, or nil.
func exitTest(loop *loops.Loop) *ir.Instr {
	exits := loop.Exits()
	if len(exits) == 0 || exits[0].From.Terminator().Op != ir.OpBr {
		return nil
	}
	if test, ok := exits[0].From.Terminator().Operand(0).(*ir.Instr); ok && (test.Op == ir.OpICmp || test.Op == ir.OpFCmp) {
		return test
	}
	return nil
}

// condition returns text such as "while i < n (now i = 5, n = 100)", or "".
func (w Writer) condition(frame bytecode.Frame, branch *ir.Instr, loop *loops.Loop) string {
	test := exitTest(loop)
	if test == nil {
		return ""
	}
	var sides, values []string
	for _, operand := range test.Operands() {
		text := "..."
		if word, known := frame.Value(operand); known {
			typ := source.PlainType(w.Program.Module, operand.Type())
			if test.Pred >= ir.IntUGT && test.Pred <= ir.IntULE {
				typ.Kind = source.Unsigned
			}
			text = w.word(typ, word)
		} else if ir.IsZero(operand) {
			text = "NULL"
		}
		if name := source.Named(operand).Name; name != "" {
			values, text = append(values, name+" = "+text), name
		} else if _, constant := operand.(ir.Constant); !constant && len(sides) == 0 {
			values, text = append(values, "it is "+text), "its counter"
			if !slices.Contains([]string{"<", "<=", ">", ">="}, source.Relation(test.Pred)) {
				text = "a value"
			}
		}
		sides = append(sides, text)
	}
	conjunction := "until"
	if loop.Contains(branch.Operand(1).(*ir.Block)) {
		conjunction = "while"
	}
	return fmt.Sprintf("%s %s %s %s (now %s)", conjunction, sides[0], source.Relation(test.Pred), sides[1], strings.Join(values, ", "))
}

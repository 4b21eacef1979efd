package pass

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Context belongs to one mention of a pass in a pipeline, and lasts from its first unit to its last.
type Context struct {
	Module *ir.Module
	// Analyses is shared by the pipeline. It hears of a change when the pass returns, so
	// a pass that asks again after a change of its own must first tell it of that.
	Analyses *analysis.Cache
	// Options are those of the pass's options that the pipeline gave.
	Options []string
	// Explain asks for remarks on what the pass did, and on what it could not do.
	Explain bool
	// Diagnostics is what the pass reports. An error ends the pipeline.
	Diagnostics diag.List

	state   any
	speller *asm.Speller
}

// State returns what a pass keeps from one unit to the next, which create makes on the first call.
func State[T any](c *Context, create func(*Context) T) T {
	if c.state == nil {
		c.state = create(c)
	}
	return c.state.(T)
}

// Has reports whether the pipeline gave an option.
func (c *Context) Has(option string) bool { return slices.Contains(c.Options, option) }

// Remarkf adds a remark, if remarks are wanted. An argument that is a value is
// shown as [Context.Sprintf] spells it.
func (c *Context) Remarkf(at diag.Range, format string, args ...any) {
	if c.Explain {
		c.Diagnostics.Add(diag.Diagnostic{Severity: diag.Remark, Range: at, Message: c.Sprintf(format, args...)})
	}
}

// RemarkOn is [Context.Remarkf] with a note at the instruction that is the cause.
func (c *Context) RemarkOn(at diag.Range, cause *ir.Instr, format string, args ...any) {
	c.Remarkf(at, format, args...)
	if c.Explain && cause.Range.IsValid() {
		remark := &c.Diagnostics[len(c.Diagnostics)-1]
		*remark = remark.WithNote(cause.Range, "here")
	}
}

// Sprintf is fmt.Sprintf, but spells each value as an operand: "%3", "@f" or "null".
func (c *Context) Sprintf(format string, args ...any) string {
	spelt := make([]any, len(args))
	for n, arg := range args {
		if v, isValue := arg.(ir.Value); isValue {
			arg = c.Speller().Value(v)
		}
		spelt[n] = arg
	}
	return fmt.Sprintf(format, spelt...)
}

// Quote returns an instruction as text, for a remark. It costs nothing if none is wanted.
func (c *Context) Quote(i *ir.Instr) string {
	if !c.Explain {
		return ""
	}
	return c.Speller().Instr(i)
}

// Speller gives a function's unnamed values the numbers that they had when the pass came to it.
func (c *Context) Speller() asm.Speller {
	if c.speller == nil {
		c.speller = new(asm.NewSpeller(c.Module))
	}
	return *c.speller
}

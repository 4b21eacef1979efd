// Package pass says what a pass is. Each pass declares one [Pass] in a package
// of its own, and package passes lists them.
package pass

import (
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Pass transforms or checks a valid module, and leaves it valid.
type Pass struct {
	// Name is the pass's name in a pipeline, and Description one line about it.
	Name, Description string
	Level             Level
	// Options are the words that may follow the name, as in name<this;that>.
	Options []string
	Run     func(*Context)
}

// A Level is how much of a module a pass looks at in one go. A pipeline names
// levels as module(...), cgscc(...) and function(...).
type Level uint8

// The levels, each of which may hold those after it.
const (
	Module Level = iota
	CGSCC
	Function
)

// A Context is one run of a pass.
type Context struct {
	Module *ir.Module
	// Options are those of the pass's options that the pipeline gave.
	Options []string
	// Explain asks for remarks on what the pass did, and on what it could not do.
	Explain bool
	// Diagnostics is what the pass reports. An error ends the pipeline.
	Diagnostics diag.List

	speller *asm.Speller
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

// Speller numbers the values of a function as they were when it first met one.
func (c *Context) Speller() asm.Speller {
	if c.speller == nil {
		c.speller = new(asm.NewSpeller(c.Module))
	}
	return *c.speller
}

// Optimizing returns the Run of a pass that improves one function at a time.
// Like LLVM's optimisations, it leaves optnone functions alone.
func Optimizing(improve func(*Context, *ir.Function)) func(*Context) {
	return func(c *Context) {
		for _, f := range c.Module.Funcs {
			switch {
			case f.IsDeclaration():
			case f.Attrs.Fn.Has(ir.AttrOptNone):
				c.Remarkf(f.Range, "%s is left alone: it is optnone, which the pass drop-optnone removes", f)
			default:
				if c.Explain {
					c.Speller().Value(f.Entry()) // Remarks keep the numbers that values have before the pass.
				}
				improve(c, f)
			}
		}
	}
}

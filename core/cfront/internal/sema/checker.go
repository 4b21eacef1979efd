// Package sema applies the rules of C. The parser hands it each construct, and
// it returns the typed and folded node, or reports why there can be none.
//
// After an error it goes on with an [ast.Bad] or an invalid type, about which
// nothing more is said.
package sema

import (
	"iter"
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/constant"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
)

// A Checker holds what is known at the parser's place in a unit.
type Checker struct {
	*report.Log
	Unit *ast.Unit
	// MacroNames yields the macros, as candidates for a misspelt name.
	MacroNames iter.Seq[string]
	// ReadHeader returns a checker that has read one of our headers, as a unit of its own.
	ReadHeader func(name string) *Checker

	names namespace[*ast.Symbol]
	tags  namespace[tag]
	// fences has, for each open scope, the fence that was innermost when it opened.
	fences []*fence
	// linked holds all that has linkage, whether or not it is in scope.
	linked map[string]*ast.Symbol
	// internal holds those with internal linkage, in order.
	internal []*ast.Symbol
	// reported holds the undeclared names that have had their error or warning.
	reported map[string]bool
	// implicit holds the library functions that have been called and not declared, and libraries their headers.
	implicit  map[*ast.Symbol]bool
	libraries map[string]*Checker
	// enumerators has the constants of each enumeration.
	enumerators map[*types.Enum][]*ast.Symbol

	function
	regions []*Region
	// unevaluated counts the enclosing operands that do not run, such as that of sizeof.
	unevaluated int
	// unreached counts those that a constant condition skips.
	unreached int
	// repeated counts the elements that range designators have made.
	repeated int64
}

// New returns a checker at the start of a file.
func New(file *diag.File, log *report.Log, macroNames iter.Seq[string]) *Checker {
	c := &Checker{
		Log: log, Unit: &ast.Unit{File: file}, MacroNames: macroNames,
		linked: make(map[string]*ast.Symbol, 256), reported: map[string]bool{},
		implicit: map[*ast.Symbol]bool{}, libraries: map[string]*Checker{},
		enumerators: map[*types.Enum][]*ast.Symbol{},
	}
	c.names.visible, c.tags.visible = make(map[string]*binding[*ast.Symbol], 512), map[string]*binding[tag]{}
	for name, t := range builtinTypedefs {
		c.names.bind(name, &ast.Symbol{Name: name, Kind: ast.Typedef, Type: t}, 0)
	}
	return c
}

// builtinTypedefs has bool so that C23 programs compile, while older ones can still define their own.
var builtinTypedefs = map[string]*types.Type{
	"__builtin_va_list": types.VaList, "bool": types.Bool,
	"__int128_t": types.Basic(types.Int128Kind), "__uint128_t": types.Basic(types.UInt128Kind),
}

// Unevaluated calls parse for an operand that does not run.
func (c *Checker) Unevaluated(parse func()) {
	c.unevaluated++
	defer func() { c.unevaluated-- }()
	parse()
}

// Unreached calls parse for an operand that a constant condition skips.
func (c *Checker) Unreached(parse func()) {
	c.unreached++
	defer func() { c.unreached-- }()
	parse()
}

// warnIfRun warns of what goes wrong only when the code runs.
func (c *Checker) warnIfRun(at diag.Range, format string, args ...any) {
	if c.unevaluated == 0 && c.unreached == 0 {
		c.Warnf(at, format, args...)
	}
}

// Bad returns the node for an expression whose error has been reported.
func Bad(at diag.Range) ast.Expr { return &ast.Bad{Info: ast.Info{T: types.Invalid, At: at}} }

// fail reports an error and returns the node for it.
func (c *Checker) fail(at diag.Range, format string, args ...any) ast.Expr {
	c.Errorf(at, format, args...)
	return Bad(at)
}

// noted adds a note, unless its place is nowhere.
func noted(d diag.Diagnostic, at diag.Range, format string, args ...any) diag.Diagnostic {
	if !at.IsValid() {
		return d
	}
	return d.WithNote(at, format, args...)
}

func anyBad(operands ...ast.Expr) bool {
	return slices.ContainsFunc(operands, func(e ast.Expr) bool { return e.Type().IsInvalid() })
}

func span(first, last ast.Node) diag.Range { return token.Span(first.Range(), last.Range()) }

// nodesPerLevel allows for the conversions that checking adds to a level of the source.
const nodesPerLevel = 3

// info returns the facts of a new node.
func (c *Checker) info(t *types.Type, at diag.Range, v constant.Value, operands ...ast.Expr) ast.Info {
	info := ast.Info{T: t, At: at, Value: v}
	for _, operand := range operands {
		info.Height = max(info.Height, operand.Facts().Height+1)
	}
	c.CheckNesting(at, int(info.Height/nodesPerLevel), "expression")
	return info
}

// unknown is the value of an expression that is no constant.
var unknown constant.Value

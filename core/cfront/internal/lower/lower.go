// Package lower turns the typed syntax tree of C into IR.
//
// A variable is an alloca or a global. A value has the type that it has in
// memory, so a bool is an i8 and a complex number a pair; that of a record is
// its address. Code is made without regard to whether it can be reached, or its
// value is used, and each function is tidied once it is whole.
//
// Where to start:
//
//   - lower.go, global.go and function.go go from the unit to its definitions, and tidy.go cleans up after them.
//   - stmt.go, jump.go and block.go make control flow; scope.go and lifetime.go say what leaving a block takes.
//   - expr.go computes values and place.go finds objects, which access.go reads and writes.
//   - initialize.go gives automatic objects their first values, and constant.go static ones.
//
// Each of the other files lowers the one family of expressions that it is named for.
// The package knows no OpenMP: package emit plugs that in through the exported fields of [Lowerer].
package lower

import (
	"github.com/heddle-ir/heddle/core/cfront/internal/abi"
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/describe"
	"github.com/heddle-ir/heddle/core/cfront/internal/lifetime"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Lowerer makes the module for one unit. Its methods that make code leave
// the builder's range as it was, and its block without a terminator.
type Lowerer struct {
	*ir.Builder
	// Directive lowers a directive, if the unit has any. Those of file scope
	// come first, while there is no insertion point.
	Directive func(*ast.Directive)
	// Local makes a variable of fixed size. At first it does so in the entry block.
	Local func(t *ir.Type, name string) *ir.Instr
	// Planner decides whose lifetimes are marked.
	Planner lifetime.Planner
	// Contracts makes a product and a sum in one expression a call of llvm.fmuladd.
	Contracts bool
	// MarksBools gives each load of a _Bool the range from 0 to 1.
	MarksBools bool

	unit   *ast.Unit
	log    *report.Log
	module *ir.Module
	target *abi.Target
	// describer gives variables their types in C's terms.
	describer *describe.Describer

	globals map[*ast.Symbol]*global
	// pending holds the globals that may need their definition next.
	pending []*global
	// constants holds the data that lowering has made, strings among it.
	constants map[ir.Global]bool
	strings   map[stringKey]*ir.Variable
	// storage has the address of each automatic variable, and of any that is rebound.
	storage map[*ast.Symbol]*ir.Value
	// substitutes has the values that [Lowerer.Substitute] has given to nodes.
	substitutes map[ast.Expr]ir.Value

	function
}

// New returns a Lowerer for a unit that has no errors.
func New(unit *ast.Unit, target *abi.Target, log *report.Log) *Lowerer {
	l := &Lowerer{
		Builder:     &ir.Builder{},
		unit:        unit,
		log:         log,
		module:      &ir.Module{Name: unit.File.Name, SourceFilename: unit.File.Name, Triple: target.Triple},
		target:      target,
		describer:   describe.New(),
		globals:     map[*ast.Symbol]*global{},
		constants:   map[ir.Global]bool{},
		strings:     map[stringKey]*ir.Variable{},
		storage:     map[*ast.Symbol]*ir.Value{},
		substitutes: map[ast.Expr]ir.Value{},
	}
	l.module.SetLayout(l.target.Layout)
	l.Local = l.entryAlloca
	return l
}

// Run lowers the unit. What is static or inline is left out unless it is used.
// It uses the tree up: the body of each function is left empty.
func (l *Lowerer) Run() *ir.Module {
	for _, directive := range l.unit.Directives {
		l.bareStmt(directive)
	}
	for _, symbol := range l.unit.Definitions {
		if !isDiscardable(symbol) {
			l.global(symbol)
		}
	}
	for len(l.pending) > 0 {
		next := l.pending[0]
		l.pending = l.pending[1:]
		l.define(next)
	}
	l.listFunctions("llvm.global_ctors", ast.Constructor)
	l.listFunctions("llvm.global_dtors", ast.Destructor)
	l.tidyModule()
	return l.module
}

// Type returns the type of a t in memory. For a variable-length array it is
// that of the elements that [Lowerer.Count] counts.
func (l *Lowerer) Type(t *types.Type) *ir.Type { return l.target.Type(t) }

// Declaration returns a variable as the simulator shows it within a scope, or nil if it has no name.
func (l *Lowerer) Declaration(symbol *ast.Symbol, scope diag.Range) *ir.Declaration {
	if symbol.Name == "" {
		return nil
	}
	return &ir.Declaration{Name: symbol.Name, Type: l.describer.Type(symbol.Type), Scope: scope}
}

// Bind puts a variable wherever an address is at each use, until restore is called.
func (l *Lowerer) Bind(symbol *ast.Symbol, address *ir.Value) (restore func()) {
	outer := l.storage[symbol]
	l.storage[symbol] = address
	return func() { l.storage[symbol] = outer }
}

// Unbound calls body with every global at its own address, to make code for another function than the current one.
func (l *Lowerer) Unbound(body func()) {
	outer := l.storage
	l.storage = map[*ast.Symbol]*ir.Value{}
	body()
	l.storage = outer
}

// Output returns the module, also while there is no insertion point.
func (l *Lowerer) Output() *ir.Module { return l.module }

// Substitute makes a value that of one node, until restore is called.
func (l *Lowerer) Substitute(e ast.Expr, v ir.Value) (restore func()) {
	l.substitutes[e] = v
	return func() { delete(l.substitutes, e) }
}

// at changes the builder's range, unless r is nowhere, and returns the old one. So this locates the
// instructions of the rest of a function at r, and then restores the range:
//
//	defer l.at(l.at(r))
func (l *Lowerer) at(r diag.Range) (old diag.Range) {
	old = l.Range
	l.Range = r.Or(old)
	return old
}

func i32(n int64) ir.ConstInt { return ir.Int(ir.I32, n) }
func i64(n int64) ir.ConstInt { return ir.Int(ir.I64, n) }

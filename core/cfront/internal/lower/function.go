package lower

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/abi"
	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/types"
	"github.com/heddle-ir/heddle/core/ir"
)

// A function is the state of the definition being lowered.
type function struct {
	symbol    *ast.Symbol
	signature *abi.Signature
	// lastAlloca is the last of those that start the entry block.
	lastAlloca *ir.Instr
	// mergeable holds the blocks that need not stay apart from a sole predecessor.
	mergeable map[*ir.Block]bool
	// isOptional holds the arithmetic that may go if it is not used.
	isOptional map[*ir.Instr]bool
	jumps
	scopes
	lifetimes
}

// signatureOf returns how a declared function is called.
func (l *Lowerer) signatureOf(symbol *ast.Symbol) *abi.Signature {
	t := symbol.Type
	result := t.Elem
	params := t.Params
	if symbol.Name == "main" && result.IsVoid() {
		// Its caller takes the exit status from it all the same.
		result = types.Int
	}
	if t.OldStyle {
		params = nil
		for _, param := range symbol.Params {
			params = append(params, param.Type.PromotedArgument())
		}
	}
	isVariadic := t.Variadic || t.OldStyle && symbol.Body == nil
	return l.target.Signature(result, params, len(params), isVariadic)
}

// functionAttrs has the IR's attribute for each of GNU C's that has one.
var functionAttrs = []struct {
	flag ast.AttributeFlags
	attr ir.Attr
}{
	{ast.NoReturn, ir.Attr{Kind: ir.AttrNoReturn}},
	{ast.NoInline, ir.Attr{Kind: ir.AttrNoInline}},
	{ast.AlwaysInline, ir.Attr{Kind: ir.AttrAlwaysInline}},
	{ast.Cold, ir.Attr{Kind: ir.AttrCold}},
	{ast.Hot, ir.Attr{Kind: ir.AttrHot}},
	{ast.ReturnsTwice, ir.Attr{Kind: ir.AttrReturnsTwice}},
	{ast.Pure, ir.EffectsEverywhere(ir.ReadAccess).Attr()},
	{ast.ConstFunction, ir.EffectsEverywhere(ir.NoAccess).Attr()},
}

// withFunctionAttrs adds what a declaration says to the attributes that come from the ABI.
func withFunctionAttrs(attrs ir.AttrList, symbol *ast.Symbol) ir.AttrList {
	flags := symbol.Flags
	if symbol.ReturnsTwice() {
		flags |= ast.ReturnsTwice
	}
	if symbol.Has(ast.NoInline) {
		flags &^= ast.AlwaysInline
	}
	isInMemory := func(set ir.AttrSet) bool { return set.Has(ir.AttrSRet) || set.Has(ir.AttrByVal) }
	if slices.ContainsFunc(attrs.Params, isInMemory) {
		// In the IR it does touch memory, to get its arguments or to give its result.
		flags &^= ast.Pure | ast.ConstFunction
	}
	for _, row := range functionAttrs {
		if flags&row.flag != 0 {
			attrs.Fn = attrs.Fn.With(row.attr)
		}
	}
	if symbol.Body != nil {
		attrs.Fn = attrs.Fn.WithKinds(ir.AttrNoUnwind)
	}
	if symbol.Has(ast.Malloc) && symbol.Type.Elem.IsPointer() {
		attrs.Result = attrs.Result.WithKinds(ir.AttrNoAlias)
	}
	return attrs
}

// defineFunction gives f the body of a function.
func (l *Lowerer) defineFunction(symbol *ast.Symbol, f *ir.Function) {
	l.function = function{
		symbol:     symbol,
		signature:  l.signatureOf(symbol),
		mergeable:  map[*ir.Block]bool{},
		isOptional: map[*ir.Instr]bool{},
		jumps:      jumps{marks: map[ast.Stmt]*ir.Block{}},
		scopes:     scopes{lengths: map[*types.Bound]ir.Value{}},
		lifetimes:  lifetimes{plan: l.Planner.Plan(symbol), early: map[*ast.Symbol]*ir.Instr{}},
	}
	older := len(l.module.Funcs)
	l.Point = ir.AtEnd(f.NewBlock("entry"))
	l.Range = symbol.Range
	l.Block.Range = symbol.Range
	l.extent = symbol.Range.To(symbol.Body.Range())
	l.receiveParams(f)
	l.Stmt(symbol.Body)
	l.Range = closingBrace(symbol.Body)
	l.returnNothing()
	l.finishComputedGotos()
	l.tidy(f)
	// Directives may have made functions for the runtime to call back.
	for _, helper := range l.module.Funcs[older:] {
		l.tidy(helper)
	}
	// Nothing reads the statements again, and a large unit is compiled faster if they are freed as it goes.
	symbol.Body = &ast.Block{Extent: symbol.Body.Extent}
	l.function = function{}
	*l.Builder = ir.Builder{}
}

// receiveParams names the parameters of f, and makes a variable of each of C's from the ones that carry it.
func (l *Lowerer) receiveParams(f *ir.Function) {
	incoming := f.Params
	if l.signature.Result.Mode == abi.InMemory {
		incoming[0].SetName("retval")
		incoming[0].Range = f.Range
		incoming = incoming[1:]
	}
	for i, symbol := range l.symbol.Params {
		l.Range = symbol.Range
		passing := l.signature.Args[i]
		count := len(passing.Parts)
		if passing.Mode == abi.InMemory {
			count = 1
		}
		values := make([]ir.Value, count)
		for n, param := range incoming[:count] {
			param.SetName(partName(symbol.Name, passing, n))
			param.Range = symbol.Range
			values[n] = param
		}
		if t := symbol.Type; t.IsPointer() && t.Has(types.Restrict) {
			f.Attrs.SetParam(incoming[0].Index(), incoming[0].Attrs().WithKinds(ir.AttrNoAlias))
		}
		incoming = incoming[count:]
		l.receive(symbol, passing, values)
		l.evaluateBounds(symbol.Type)
	}
}

// partName names the IR parameter that carries a part of one of C's: "p.lo" and "p.hi".
func partName(name string, passing abi.Passing, index int) string {
	if passing.Mode != abi.InParts || name == "" {
		return name
	}
	return name + [...]string{".lo", ".hi"}[index]
}

// receive gives a parameter its place, and the value that came for it.
func (l *Lowerer) receive(symbol *ast.Symbol, passing abi.Passing, values []ir.Value) {
	name := symbol.Name + ".addr"
	if symbol.Name == "" {
		name = "__unnamed"
	}
	home := l.allocate(symbol, name)
	switch passing.Mode {
	case abi.InMemory:
		// The copy is what lets the simulator name the variable.
		l.copy(home, place{address: values[0], t: symbol.Type, align: passing.StackAlign()})
	case abi.InParts:
		l.storeParts(home, passing, values)
	default:
		v := l.fromRegister(values[0])
		l.storeFirst(home, l.Convert(v, passing.Type, symbol.Type))
	}
}

// entryAlloca makes a variable at the top of the entry block. It is the default for [Lowerer.Local].
func (l *Lowerer) entryAlloca(t *ir.Type, name string) *ir.Instr {
	entry := l.Func().Entry()
	at := ir.Point{Block: entry, Before: entry.First()}
	if l.lastAlloca != nil && l.lastAlloca.Block() == entry {
		at = ir.After(l.lastAlloca)
	}
	prologue := ir.Builder{Point: at, Range: l.Range}
	l.lastAlloca = prologue.Alloca(t, nil).Named(name)
	return l.lastAlloca
}

// returnStmt computes the result before any cleanup runs, since that may change what it is made from.
func (l *Lowerer) returnStmt(s *ast.Return) {
	switch {
	case s.X == nil:
		l.unwindForReturn()
		l.returnNothing()
	case s.X.Type().IsVoid():
		l.Discard(s.X)
		l.unwindForReturn()
		l.returnNothing()
	default:
		result := l.result(l.Value(s.X))
		l.unwindForReturn()
		l.Ret(result)
	}
	l.startUnreachable()
}

// result returns the operand of the ret that returns a value, or nil.
func (l *Lowerer) result(v ir.Value) ir.Value {
	passing := l.signature.Result
	if passing.Mode == abi.InMemory {
		l.store(natural(l.Func().Params[0], passing.Type, ""), v)
		return nil
	}
	parts := l.toParts(v, passing)
	switch len(parts) {
	case 0:
		return nil
	case 1:
		return parts[0]
	default:
		return l.pair(parts[0], parts[1])
	}
}

// returnNothing ends the function without a value, which is 0 for main and undefined for any other.
func (l *Lowerer) returnNothing() {
	switch t := l.Func().Result(); {
	case t == ir.Void:
		l.Ret(nil)
	case l.symbol.Name == "main":
		l.Ret(ir.Zero(t))
	default:
		l.Ret(ir.Undef(t))
	}
}

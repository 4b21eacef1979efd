// Package typed rebuilds a module with llir/llvm, as LLVM 14 would have it.
//
// Every ptr in a type becomes an i8*. A value that LLVM 14 gives a more exact
// type, such as an alloca, keeps it, and is cast wherever another is wanted:
//
//	%p = alloca i32             %p = alloca i32
//	store i32 1, ptr %p         store i32 1, i32* %p
//	call void @f(ptr %p)        %0 = bitcast i32* %p to i8*
//	                            call void @f(i8* %0)
//
// Read module.go, function.go and instr.go in that order. What is built for llir/llvm is called "made".
package typed

import (
	"strings"

	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// An exporter holds the state of one run of [Export].
type exporter struct {
	source   *ir.Module
	out      *llvm.Module
	problems diag.List
	// at is the source of what is being exported.
	at diag.Range

	// These have what each thing of the source has become.
	types       map[*ir.Type]types.Type
	structNames map[string]bool
	comdats     map[string]*llvm.ComdatDef
	tuples      map[*ir.MDNode]*metadata.Tuple
	// values holds the globals, blocks, parameters and instructions.
	values map[ir.Value]value.Value
	// block is where instructions and casts are added.
	block *llvm.Block
	// names are those that the current function has used.
	names map[string]bool
}

// Export converts a valid module, or returns what stands in the way.
func Export(m *ir.Module) (*llvm.Module, diag.List) {
	e := &exporter{
		source:      m,
		out:         llvm.NewModule(),
		types:       map[*ir.Type]types.Type{},
		structNames: map[string]bool{},
		comdats:     map[string]*llvm.ComdatDef{},
		tuples:      map[*ir.MDNode]*metadata.Tuple{},
		values:      map[ir.Value]value.Value{},
	}
	e.out.SourceFilename = m.SourceFilename
	e.out.DataLayout = m.Layout().String()
	e.out.TargetTriple = m.Triple
	for line := range strings.Lines(m.Asm) {
		e.out.ModuleAsms = append(e.out.ModuleAsms, strings.TrimSuffix(line, "\n"))
	}
	// All globals are declared before any is defined, since they may refer to each other.
	for _, step := range []func(ir.Global){e.declare, e.define} {
		for g := range m.Globals() {
			e.attempt(g.Sym().Range, func() { step(g) })
		}
		if e.problems != nil {
			return nil, e.problems
		}
	}
	for _, named := range m.NamedMetadata {
		e.attempt(named.Range, func() { e.namedMetadata(named) })
	}
	if e.problems != nil {
		return nil, e.problems
	}
	return e.out, nil
}

// refusal is the panic that abandons the export of one global.
type refusal struct{ diag.Diagnostic }

// attempt does some work, and records the refusal that ends it, if one does.
func (e *exporter) attempt(at diag.Range, work func()) {
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case refusal:
			e.problems.Add(reason.Diagnostic)
		default:
			panic(reason)
		}
	}()
	e.at = at
	work()
}

// require refuses a construct, which the format names, unless it can be expressed.
func (e *exporter) require(expressible bool, format string, args ...any) {
	if !expressible {
		panic(refusal{diag.Errorf(e.at, format+" cannot be exported for LLVM 14", args...)})
	}
}

// declare makes a global without what may refer to other globals.
func (e *exporter) declare(g ir.Global) {
	s := g.Sym()
	var made value.Named
	content := e.typ(s.ValueType)
	switch g := g.(type) {
	case *ir.Function:
		f := e.declareFunction(g)
		if f == nil {
			return
		}
		made, content = f, f.Sig
		e.out.Funcs = append(e.out.Funcs, f)
	case *ir.Variable:
		v := e.declareVariable(g)
		made, content = v, v.ContentType
		e.out.Globals = append(e.out.Globals, v)
	case *ir.Alias:
		alias := &llvm.Alias{}
		made = alias
		e.out.Aliases = append(e.out.Aliases, alias)
	default:
		ifunc := &llvm.IFunc{}
		made = ifunc
		e.out.IFuncs = append(e.out.IFuncs, ifunc)
	}
	if _, isFunction := g.(*ir.Function); !isFunction {
		made.SetName(g.Name())
	}
	set(made, "Typ", pointerTo(content, g.Type()))
	set(made, "AddrSpace", types.AddrSpace(g.Type().AddrSpace()))
	e.symbol(made, g)
	e.values[g] = made
}

// symbol copies what all kinds of global have. A default is left unset, so that it is not printed.
func (e *exporter) symbol(made value.Named, g ir.Global) {
	s := g.Sym()
	_, isVariable := g.(*ir.Variable)
	if s.Linkage != ir.External || isVariable && g.IsDeclaration() {
		set(made, "Linkage", spelt[enum.Linkage](s.Linkage.String()))
	}
	if s.DSOLocal && !s.ImpliesDSOLocal() {
		set(made, "Preemption", enum.PreemptionDSOLocal)
	}
	if s.Visibility != ir.DefaultVisibility {
		set(made, "Visibility", spelt[enum.Visibility](s.Visibility.String()))
	}
	if s.TLS != ir.NotThreadLocal {
		set(made, "TLSModel", max(enum.TLSModelGeneric, spelt[enum.TLSModel](s.TLS.String())))
	}
	set(made, "DLLStorageClass", spelt[enum.DLLStorageClass](s.DLLStorage.String()))
	set(made, "UnnamedAddr", spelt[enum.UnnamedAddr](s.UnnamedAddr.String()))
	set(made, "Section", s.Section)
	set(made, "Partition", s.Partition)
	set(made, "Align", llvm.Align(s.Align))
	if c := s.Comdat; c != nil {
		if e.comdats[c.Name] == nil {
			e.comdats[c.Name] = &llvm.ComdatDef{Name: c.Name, Kind: spelt[enum.SelectionKind](c.Kind.String())}
			e.out.ComdatDefs = append(e.out.ComdatDefs, e.comdats[c.Name])
		}
		set(made, "Comdat", e.comdats[c.Name])
	}
}

func (e *exporter) declareVariable(v *ir.Variable) *llvm.Global {
	e.require(v.CodeModel == "", "'code_model'")
	e.require(!v.Sanitizer.MemTag, "'sanitize_memtag'")
	content := e.typ(v.ValueType)
	if v.Name() == "llvm.global_ctors" || v.Name() == "llvm.global_dtors" {
		// LLVM 14 demands a pointer to a function here, and not an i8*.
		function := pointerTo(types.NewFunc(types.Void), ir.PointerType(e.source.Layout().ProgramAddrSpace))
		content = types.NewArray(v.ValueType.Len(), types.NewStruct(types.I32, function, types.I8Ptr))
	}
	return &llvm.Global{
		ContentType:           content,
		Immutable:             v.IsConstant,
		ExternallyInitialized: v.ExternallyInitialized,
		FuncAttrs:             e.functionAttrs(v.Attrs),
	}
}

// define gives a global that is declared its body, its initialiser or its target.
func (e *exporter) define(g ir.Global) {
	switch made := e.values[g].(type) {
	case *llvm.Func:
		e.defineFunction(g.(*ir.Function), made)
	case *llvm.Global:
		made.Init = e.optional(g.Operand(0), made.ContentType)
	case *llvm.Alias:
		made.Aliasee = e.constantAs(g.Operand(0), made.Typ)
		return
	case *llvm.IFunc:
		made.Resolver = e.constantAs(g.Operand(0), pointerTo(types.NewFunc(made.Typ), g.Type()))
		return
	default:
		return
	}
	set(e.values[g], "Metadata", e.attachments(g.Sym().Metadata))
}

// optional converts a constant that may be absent, to a type unless that is nil.
func (e *exporter) optional(v ir.Value, t types.Type) constant.Constant {
	if v == nil {
		return nil
	}
	if t == nil {
		t = e.typ(v.Type())
	}
	return e.constantAs(v, t)
}

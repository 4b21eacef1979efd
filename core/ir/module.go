package ir

import (
	"iter"
	"strconv"

	"github.com/heddle-ir/heddle/core/diag"
)

// A Module is a translation unit. The zero Module is empty and ready for use.
type Module struct {
	// Name is the module's identifier, usually the file that it was read from.
	Name           string
	SourceFilename string
	Triple         string
	// Asm is the module-level assembly, each line ended by a newline.
	Asm string

	// These lists may be reordered in place, but globals are added by
	// [Module.Add] and removed by [Module.Erase] or [Module.Detach].
	Vars    []*Variable
	Funcs   []*Function
	Aliases []*Alias
	IFuncs  []*IFunc

	// Structs are the identified structs of the text that the module was read
	// from, in the order of their first mention. The printer finds its own.
	Structs []*Type

	NamedMetadata []*NamedMetadata
	// TripleRange and LayoutRange are those two lines in the source.
	TripleRange, LayoutRange diag.Range

	layout     *Layout
	symbols    map[string]Global
	lastSuffix int
}

// Layout returns the module's data layout, which is LLVM's default until one is set.
func (m *Module) Layout() *Layout {
	if m.layout == nil {
		m.layout = defaultLayout()
	}
	return m.layout
}

// SetLayout changes the data layout.
func (m *Module) SetLayout(layout *Layout) { m.layout = layout }

// Add puts a global that is in no module at the end of its list. If its name
// is taken, it gets a suffix such as ".1".
func (m *Module) Add(g Global) {
	switch g := g.(type) {
	case *Variable:
		m.Vars = append(m.Vars, g)
	case *Function:
		m.Funcs = append(m.Funcs, g)
	case *Alias:
		m.Aliases = append(m.Aliases, g)
	case *IFunc:
		m.IFuncs = append(m.IFuncs, g)
	}
	g.Sym().module = m
	m.register(g)
}

// register enters a global in the table of names, with a suffix if its own is taken.
func (m *Module) register(g Global) {
	s := g.Sym()
	if s.name == "" {
		return
	}
	if m.symbols == nil {
		m.symbols = map[string]Global{}
	}
	wanted := s.name
	for m.symbols[s.name] != nil {
		m.lastSuffix++
		s.name = wanted + "." + strconv.Itoa(m.lastSuffix)
	}
	m.symbols[s.name] = g
}

// NewFunction adds a declaration, as [Module.Add] does.
func (m *Module) NewFunction(name string, funcType *Type) *Function {
	f := NewFunction(name, funcType)
	m.Add(f)
	return f
}

// NewVariable adds a variable, as [Module.Add] does.
func (m *Module) NewVariable(name string, t *Type, init Constant) *Variable {
	v := NewVariable(name, t, init)
	m.Add(v)
	return v
}

// Lookup returns the global of a name, or nil.
func (m *Module) Lookup(name string) Global { return m.symbols[name] }

// Func returns the function of a name, or nil.
func (m *Module) Func(name string) *Function {
	f, _ := m.symbols[name].(*Function)
	return f
}

// Globals yields the variables, aliases, ifuncs and functions, in the order of the text.
func (m *Module) Globals() iter.Seq[Global] {
	return func(yield func(Global) bool) {
		if yieldAll(m.Vars, yield) && yieldAll(m.Aliases, yield) && yieldAll(m.IFuncs, yield) {
			yieldAll(m.Funcs, yield)
		}
	}
}

// yieldAll reports whether the loop wants more.
func yieldAll[G Global](globals []G, yield func(Global) bool) bool {
	return all(globals, func(g G) bool { return yield(g) })
}

// Detach takes the chosen globals out of m, whole, and returns them. It visits
// every global, so remove many at once.
func (m *Module) Detach(chosen func(Global) bool) []Global {
	detached := extractGlobals(nil, &m.Vars, chosen)
	detached = extractGlobals(detached, &m.Aliases, chosen)
	detached = extractGlobals(detached, &m.IFuncs, chosen)
	detached = extractGlobals(detached, &m.Funcs, chosen)
	for _, g := range detached {
		delete(m.symbols, g.Name())
		g.Sym().module = nil
	}
	return detached
}

func extractGlobals[G Global](taken []Global, globals *[]G, chosen func(Global) bool) []Global {
	for _, g := range extract(globals, func(g G) bool { return chosen(g) }) {
		taken = append(taken, g)
	}
	return taken
}

// Erase removes the chosen globals for good. A use that is left gets poison,
// and metadata that refers to one gets null.
func (m *Module) Erase(chosen func(Global) bool) {
	erased := m.Detach(chosen)
	// The operands go first, so that globals which only use each other leave no use behind.
	for _, g := range erased {
		g.operandList().drop()
		if f, ok := g.(*Function); ok {
			f.EraseBlocks(func(*Block) bool { return true })
		}
	}
	for _, g := range erased {
		list := g.useList()
		for list.firstInMetadata != nil {
			list.firstInMetadata.Set(nil)
		}
		ReplaceAllUses(g, Poison(g.Type()))
	}
}

// Named returns the named metadata of a name, or nil.
func (m *Module) Named(name string) *NamedMetadata {
	for _, named := range m.NamedMetadata {
		if named.Name == name {
			return named
		}
	}
	return nil
}

// Flag returns the value of the module flag with a key, or nil.
func (m *Module) Flag(key string) Metadata {
	if flags := m.Named("llvm.module.flags"); flags != nil {
		for _, flag := range flags.Nodes {
			if len(flag.Operands) == 3 && flag.Operands[1] == MDString(key) {
				return flag.Operands[2]
			}
		}
	}
	return nil
}

// AddNamed appends nodes to the named metadata of a name, which it adds if need be.
func (m *Module) AddNamed(name string, nodes ...*MDNode) *NamedMetadata {
	named := m.Named(name)
	if named == nil {
		named = &NamedMetadata{Name: name}
		m.NamedMetadata = append(m.NamedMetadata, named)
	}
	named.Nodes = append(named.Nodes, nodes...)
	return named
}

// MarkVerbatim sets [Instr.Verbatim] throughout a module, which a front end has just built.
func (m *Module) MarkVerbatim() {
	for _, f := range m.Funcs {
		for i := range f.Instrs() {
			i.Verbatim = true
		}
	}
}

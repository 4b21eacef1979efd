package printer

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// wholeModule prints the sections of a module in LLVM's order.
func (p *Printer) wholeModule() {
	m := p.module
	// The groups of globals are numbered before those of calls.
	for _, v := range m.Vars {
		p.group(v.Attrs)
	}
	for _, f := range m.Funcs {
		p.group(f.Attrs.Fn)
	}

	p.header()
	section(p, p.structs.definitions(), p.structDefinition)
	for _, c := range comdats(m) {
		p.blankLine()
		p.comdat(c)
		p.newline()
	}
	section(p, m.Vars, p.variable)
	section(p, m.Aliases, p.alias)
	section(p, m.IFuncs, p.ifunc)

	// Named metadata is printed after the functions, but numbered before them.
	named := p.shownNamedMetadata()
	for _, list := range named {
		for _, n := range list.Nodes {
			p.reach(n)
		}
	}
	for _, f := range m.Funcs {
		p.blankLine()
		p.function(f)
	}
	section(p, p.groups.inOrder, p.groupDefinition)
	section(p, named, p.namedMetadata)
	section(p, p.nodes.inOrder, p.nodeDefinition)
}

// section prints a blank line and then a line for each item, if there are any.
func section[T any](p *Printer, items []T, line func(T)) {
	if len(items) > 0 {
		p.blankLine()
	}
	for _, item := range items {
		line(item)
		p.newline()
	}
}

// header prints the lines from "; ModuleID" to "module asm".
func (p *Printer) header() {
	m := p.module
	if m.Name != "" && !strings.Contains(m.Name, "\n") {
		p.text("; ModuleID = '" + m.Name + "'")
		p.newline()
	}
	p.setting("source_filename = ", m.SourceFilename)
	p.origin = m.LayoutRange
	p.setting("target datalayout = ", m.Layout().String())
	p.origin = m.TripleRange
	p.setting("target triple = ", m.Triple)
	if m.Asm != "" {
		section(p, strings.Split(strings.TrimSuffix(m.Asm, "\n"), "\n"), func(line string) {
			p.text("module asm ")
			p.quoted(line)
		})
	}
}

func (p *Printer) setting(label, value string) {
	if value != "" {
		p.labelled(label, value)
		p.newline()
	}
}

// comdats returns those in use: first by functions, then by variables.
func comdats(m *ir.Module) []*ir.Comdat {
	var used []*ir.Comdat
	seen := map[string]bool{}
	add := func(c *ir.Comdat) {
		if c != nil && !seen[c.Name] {
			seen[c.Name] = true
			used = append(used, c)
		}
	}
	for _, f := range m.Funcs {
		add(f.Comdat)
	}
	for _, v := range m.Vars {
		add(v.Comdat)
	}
	return used
}

func (p *Printer) comdat(c *ir.Comdat) {
	p.origin = c.Range
	p.name('$', c.Name)
	p.text(" = comdat ")
	p.text(c.Kind.String())
}

// comdatOf prints "comdat($name)", or just "comdat" if that has the global's name.
func (p *Printer) comdatOf(s *ir.Symbol, before string) {
	if s.Comdat == nil {
		return
	}
	p.text(before)
	p.text("comdat")
	if s.Comdat.Name != s.Name() {
		p.char('(')
		p.name('$', s.Comdat.Name)
		p.char(')')
	}
}

// linkage prints the keywords that every kind of global may start with.
func (p *Printer) linkage(s *ir.Symbol) {
	if s.Linkage != ir.External {
		p.wordBefore(s.Linkage.String())
	}
	p.textIf(s.DSOLocal && !s.ImpliesDSOLocal(), "dso_local ")
	if s.Visibility != ir.DefaultVisibility {
		p.wordBefore(s.Visibility.String())
	}
}

// storage prints the keywords that follow the linkage of a variable or an alias.
func (p *Printer) storage(s *ir.Symbol) {
	p.wordBefore(s.DLLStorage.String())
	if s.TLS == ir.GeneralDynamic {
		p.text("thread_local ")
	} else if s.TLS != ir.NotThreadLocal {
		p.text("thread_local(" + s.TLS.String() + ") ")
	}
	p.wordBefore(s.UnnamedAddr.String())
}

// startGlobal prints "@name = " and the linkage.
func (p *Printer) startGlobal(g ir.Global) {
	p.origin = g.Sym().Range
	p.global(g)
	p.text(" = ")
	p.textIf(g.IsDeclaration() && g.Sym().Linkage == ir.External, "external ")
	p.linkage(g.Sym())
}

// variable prints @name = internal constant i32 1, section "s", align 4.
func (p *Printer) variable(v *ir.Variable) {
	p.startGlobal(v)
	p.storage(v.Sym())
	if space := v.Type().AddrSpace(); space != 0 {
		p.addrSpace("", space)
		p.char(' ')
	}
	p.textIf(v.ExternallyInitialized, "externally_initialized ")
	if v.IsConstant {
		p.text("constant ")
	} else {
		p.text("global ")
	}
	p.typ(v.ValueType)
	if !v.IsDeclaration() {
		p.char(' ')
		p.value(v.Init())
	}
	p.labelled(", section ", v.Section)
	p.labelled(", partition ", v.Partition)
	p.labelled(", code_model ", v.CodeModel)
	p.textIf(v.Sanitizer.NoAddress, ", no_sanitize_address")
	p.textIf(v.Sanitizer.NoHWAddress, ", no_sanitize_hwaddress")
	p.textIf(v.Sanitizer.MemTag, ", sanitize_memtag")
	p.textIf(v.Sanitizer.AddressDynInit, ", sanitize_address_dyninit")
	p.comdatOf(v.Sym(), ", ")
	p.counted(", align ", v.Align)
	p.attachments(v.Metadata, ", ")
	p.groupReference(v.Attrs)
}

func (p *Printer) alias(a *ir.Alias) {
	p.startGlobal(a)
	p.storage(a.Sym())
	p.text("alias ")
	p.indirection(a.Sym())
}

func (p *Printer) ifunc(f *ir.IFunc) {
	p.startGlobal(f)
	p.text("ifunc ")
	p.indirection(f.Sym())
	p.attachments(f.Metadata, ", ")
}

// indirection prints what an alias or an ifunc stands for.
func (p *Printer) indirection(s *ir.Symbol) {
	p.typ(s.ValueType)
	p.text(", ")
	// An operation, such as a getelementptr, stands here without its type.
	if c, ok := s.Operand(0).(*ir.ConstExpr); ok && c.Op < ir.OpBlockAddress {
		p.value(c)
	} else {
		p.typed(s.Operand(0))
	}
	p.labelled(", partition ", s.Partition)
}

package printer

import (
	"slices"
	"strconv"

	"github.com/heddle-ir/heddle/core/internal/spell"
	"github.com/heddle-ir/heddle/core/ir"
)

// A structTable finds the identified structs that a module uses, in the order
// in which LLVM finds them, and gives each a spelling of its own.
type structTable struct {
	module    *ir.Module
	found     []*ir.Type
	spellings map[*ir.Type]string
	// taken has the names that are given, and numbered and suffix are the next numbers to give.
	taken    map[string]bool
	numbered int
	suffix   int

	// The state of the search: what it has seen, and its two stacks.
	seenTypes     map[*ir.Type]bool
	seenConstants map[ir.User]bool
	seenNodes     map[*ir.MDNode]bool
	types         []*ir.Type
	metadata      []ir.Metadata
}

// all returns the structs, searching the module on the first call.
func (s *structTable) all() []*ir.Type {
	if s.spellings == nil {
		s.spellings = map[*ir.Type]string{}
		s.taken = map[string]bool{}
		s.seenTypes = map[*ir.Type]bool{}
		s.seenConstants = map[ir.User]bool{}
		s.seenNodes = map[*ir.MDNode]bool{}
		s.searchModule()
		s.spell(s.found)
	}
	return s.found
}

// definitions returns the structs with the numbered ones first.
func (s *structTable) definitions() []*ir.Type {
	var numbered, named []*ir.Type
	for _, t := range s.all() {
		if t.Name() == "" {
			numbered = append(numbered, t)
		} else {
			named = append(named, t)
		}
	}
	return append(numbered, named...)
}

// name returns the spelling of a struct, adding it if the search did not find it.
func (s *structTable) name(t *ir.Type) string {
	if spelling, ok := s.spellings[t]; ok {
		return spelling
	}
	known := len(s.all())
	s.searchType(t)
	s.spell(s.found[known:])
	return s.spellings[t]
}

// spell gives repeated names their suffixes last, so that they take no other's name.
func (s *structTable) spell(structs []*ir.Type) {
	var repeats []*ir.Type
	for _, t := range structs {
		if t.Name() == "" {
			s.spellings[t] = "%" + strconv.Itoa(s.numbered)
			s.numbered++
		} else if !s.take(t, t.Name()) {
			repeats = append(repeats, t)
		}
	}
	for _, t := range repeats {
		for !s.take(t, t.Name()+"."+strconv.Itoa(s.suffix)) {
			s.suffix++
		}
		s.suffix++
	}
}

// take gives a struct a name, and reports whether that was free.
func (s *structTable) take(t *ir.Type, name string) bool {
	if s.taken[name] {
		return false
	}
	s.taken[name] = true
	s.spellings[t] = string(spell.AppendName([]byte{'%'}, name))
	return true
}

// searchModule meets types in the order of LLVM's TypeFinder, which is the order of their definitions in the text.
// That is the only reason for the order within the search methods below.
func (s *structTable) searchModule() {
	for g := range s.module.Globals() {
		s.searchType(g.Sym().ValueType)
		f, isFunction := g.(*ir.Function)
		if isFunction {
			s.searchAttrs(f.Attrs)
		}
		for _, v := range g.Operands() {
			s.searchValue(v)
		}
		if isFunction {
			for i := range f.Instrs() {
				s.searchInstr(i)
			}
		}
	}
	for _, named := range s.module.NamedMetadata {
		for _, n := range named.Nodes {
			s.searchMetadata(n)
		}
	}
}

func (s *structTable) searchInstr(i *ir.Instr) {
	s.searchType(i.Type())
	if i.Call == nil {
		s.searchOperands(i, 0)
		s.searchType(i.ElemType)
	} else {
		// LLVM holds the callee after the arguments.
		s.searchOperands(i, 1)
		s.searchValue(operand(i, 0))
		s.searchAttrs(i.Call.Attrs)
	}
	for _, attachment := range i.Metadata {
		if attachment.Kind != "dbg" {
			s.searchMetadata(attachment.Node)
		}
	}
	for _, record := range i.Records {
		for _, arg := range record.Args {
			if n, isNode := arg.(*ir.MDNode); !isNode || n != nil && n.Kind == "DIArgList" {
				s.searchMetadata(arg)
			}
		}
	}
}

func (s *structTable) searchAttrs(list ir.AttrList) {
	search := func(set ir.AttrSet) {
		for n := range set {
			s.searchType(set[n].Type)
		}
	}
	search(list.Fn)
	search(list.Result)
	for _, set := range list.Params {
		search(set)
	}
}

func (s *structTable) searchOperands(u ir.User, from int) {
	for n := from; n < u.NumOperands(); n++ {
		s.searchValue(u.Operand(n))
	}
}

func (s *structTable) searchValue(v ir.Value) {
	switch v := v.(type) {
	case ir.ConstZero, ir.ConstUndef, ir.ConstPoison:
		s.searchType(v.Type())
	case *ir.ConstAggregate:
		s.searchCompound(v, nil)
	case *ir.ConstSplat:
		s.searchCompound(v, nil)
	case *ir.ConstExpr:
		s.searchCompound(v, v.ElemType)
	case ir.MetadataArg:
		s.searchMetadata(v.Metadata)
	}
}

func (s *structTable) searchCompound(c ir.User, elem *ir.Type) {
	if !s.seenConstants[c] {
		s.seenConstants[c] = true
		s.searchType(c.Type())
		s.searchType(elem)
		s.searchOperands(c, 0)
	}
}

func (s *structTable) searchMetadata(root ir.Metadata) {
	base := len(s.metadata) // a value in a node may lead back here
	s.metadata = append(s.metadata, root)
	for len(s.metadata) > base {
		switch md := pop(&s.metadata).(type) {
		case *ir.MDValue:
			s.searchValue(md.Value())
		case *ir.MDNode:
			if md != nil && !s.seenNodes[md] {
				s.seenNodes[md] = true
				s.metadata = pushOperands(s.metadata, md)
			}
		}
	}
}

// searchType adds to found the identified structs within a type that are new, outermost first.
func (s *structTable) searchType(root *ir.Type) {
	s.pushType(root)
	for len(s.types) > 0 {
		t := pop(&s.types)
		if t.IsIdentified() {
			s.found = append(s.found, t)
		}
		for _, member := range slices.Backward(t.Fields()) {
			s.pushType(member)
		}
		s.pushType(t.Elem())
	}
}

// pushType passes over the kinds before vectors, which have no parts.
func (s *structTable) pushType(t *ir.Type) {
	if t != nil && t.Kind() >= ir.VectorKind && !s.seenTypes[t] {
		s.seenTypes[t] = true
		s.types = append(s.types, t)
	}
}

func pop[T any](stack *[]T) T {
	last := len(*stack) - 1
	top := (*stack)[last]
	*stack = (*stack)[:last]
	return top
}

// structDefinition prints %name = type { i32, ptr }.
func (p *Printer) structDefinition(t *ir.Type) {
	p.origin = t.Range()
	p.typ(t)
	p.text(" = type ")
	switch {
	case t.IsOpaque():
		p.text("opaque")
	case t.IsPacked():
		p.typ(ir.PackedStructType(t.Fields()...))
	default:
		p.typ(ir.StructType(t.Fields()...))
	}
}

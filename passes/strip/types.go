package strip

import "github.com/heddle-ir/heddle/core/ir"

// A typeFinder collects the identified structs that a module mentions.
type typeFinder struct {
	seen map[*ir.Type]bool
	// found has every type that was seen, in order.
	found []*ir.Type
}

// namedStructs returns the identified structs that a module mentions, within other types too.
func namedStructs(m *ir.Module) (structs []*ir.Type) {
	finder := &typeFinder{seen: map[*ir.Type]bool{nil: true}}
	for g := range m.Globals() {
		finder.add(g.Sym().ValueType)
		finder.operands(g)
	}
	for _, f := range m.Funcs {
		finder.attrs(f.Attrs)
		for i := range f.Instrs() {
			finder.add(i.Type(), i.ElemType)
			finder.operands(i)
			if i.Call != nil {
				finder.attrs(i.Call.Attrs)
			}
		}
	}
	for n := 0; n < len(finder.found); n++ { //nolint:intrange // The list grows.
		t := finder.found[n]
		finder.add(t.Elem())
		finder.add(t.Fields()...)
		if t.IsIdentified() {
			structs = append(structs, t)
		}
	}
	return structs
}

func (f *typeFinder) add(types ...*ir.Type) {
	for _, t := range types {
		if !f.seen[t] {
			f.seen[t] = true
			f.found = append(f.found, t)
		}
	}
}

// operands adds the types of a user's operands, and those within its compound constants.
func (f *typeFinder) operands(user ir.User) {
	for _, operand := range user.Operands() {
		f.add(operand.Type())
		switch c := operand.(type) {
		case *ir.ConstExpr:
			f.add(c.ElemType)
			f.operands(c)
		case *ir.ConstAggregate:
			f.operands(c)
		}
	}
}

func (f *typeFinder) attrs(list ir.AttrList) {
	for _, set := range append([]ir.AttrSet{list.Fn}, list.Params...) {
		for _, attr := range set {
			f.add(attr.Type)
		}
	}
}

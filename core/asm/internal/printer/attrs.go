package printer

import "github.com/heddle-ir/heddle/core/ir"

// A group is a set of function attributes, printed once as "attributes #N".
type group struct {
	slot int
	// text has every attribute, and comment those that are not strings.
	text, comment string
}

type groupTable struct {
	inOrder []*group
	byText  map[string]*group
	// bySet spares the spelling of a set that is shared, as most are.
	bySet map[setIdentity]*group
}

type setIdentity struct {
	first  *ir.Attr
	length int
}

// group returns the group of a set, giving it the next number if it is new.
// An empty set has none.
func (p *Printer) group(set ir.AttrSet) *group {
	if len(set) == 0 {
		return nil
	}
	t, identity := &p.groups, setIdentity{&set[0], len(set)}
	if g := t.bySet[identity]; g != nil {
		return g
	}
	if t.bySet == nil {
		t.bySet, t.byText = map[setIdentity]*group{}, map[string]*group{}
	}
	text := p.aside(func() { p.groupBody(set) })
	g := t.byText[text]
	if g == nil {
		g = &group{len(t.inOrder), text, p.aside(func() { p.attrsAfter(withoutStrings(set)) })}
		t.byText[text], t.inOrder = g, append(t.inOrder, g)
	}
	t.bySet[identity] = g
	return g
}

// aside returns what write prints, and takes it out of the output again.
func (p *Printer) aside(write func()) string {
	start := len(p.out)
	write()
	text := string(p.out[start:])
	p.out = p.out[:start]
	return text
}

func withoutStrings(set ir.AttrSet) ir.AttrSet {
	for len(set) > 0 && set[len(set)-1].Kind == ir.AttrString {
		set = set[:len(set)-1]
	}
	return set
}

func (p *Printer) groupBody(set ir.AttrSet) {
	for _, a := range set {
		p.char(' ')
		if a.Kind == ir.AttrAlign || a.Kind == ir.AttrAlignStack {
			p.text(a.Kind.String() + "=")
			p.number(a.Int)
		} else {
			p.attr(a)
		}
	}
}

func (p *Printer) groupReference(set ir.AttrSet) {
	if g := p.group(set); g != nil && !p.brief {
		p.text(" #")
		p.number(uint64(g.slot))
	}
}

func (p *Printer) groupDefinition(g *group) {
	p.text("attributes #")
	p.number(uint64(g.slot))
	p.text(" = {" + g.text + " }")
}

func (p *Printer) attrComment(set ir.AttrSet) {
	if g := p.group(set); g != nil && g.comment != "" {
		p.text("; Function Attrs:")
		p.text(g.comment)
		p.newline()
	}
}

func (p *Printer) attrsAfter(set ir.AttrSet) {
	for _, a := range set {
		p.char(' ')
		p.attr(a)
	}
}

func (p *Printer) attr(a ir.Attr) {
	switch {
	case a.Kind == ir.AttrAlign:
		p.text("align ")
		p.number(a.Int)
	case a.Kind == ir.AttrDereferenceable:
		p.text("dereferenceable(")
		p.number(a.Int)
		p.char(')')
	case a.Kind.HasType() && a.Type == nil, a.Kind == ir.AttrRange && len(a.Ranges) == 0:
		p.text(a.Kind.String() + "(<missing>)")
	default:
		p.out = a.Append(p.out, p.structName)
	}
}

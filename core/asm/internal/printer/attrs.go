package printer

import "github.com/heddle-ir/heddle/core/ir"

// A group is a set of function attributes, printed once as "attributes #N".
type group struct {
	slot int
	// text has every attribute, and comment those that are not strings.
	text, comment string
}

// A groupTable numbers the groups as they are first mentioned.
type groupTable struct {
	inOrder []*group
	byText  map[string]*group
	// bySet spares the spelling of a set that is shared, as most are.
	bySet map[setIdentity]*group
}

// A setIdentity is where a set lies in memory. Sets are never changed in place, so that tells its content.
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
	t := &p.groups
	identity := setIdentity{first: &set[0], length: len(set)}
	if g := t.bySet[identity]; g != nil {
		return g
	}
	if t.bySet == nil {
		t.bySet = map[setIdentity]*group{}
		t.byText = map[string]*group{}
	}
	text := p.aside(func() { p.groupBody(set) })
	g := t.byText[text]
	if g == nil {
		comment := p.aside(func() { p.attrsAfter(withoutStrings(set)) })
		g = &group{slot: len(t.inOrder), text: text, comment: comment}
		t.byText[text] = g
		t.inOrder = append(t.inOrder, g)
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

// withoutStrings relies on a set's order, in which string attributes come last.
func withoutStrings(set ir.AttrSet) ir.AttrSet {
	for len(set) > 0 && set[len(set)-1].Kind == ir.AttrString {
		set = set[:len(set)-1]
	}
	return set
}

// groupBody prints attributes as a group has them, where an alignment is align=8.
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

// groupReference prints " #0", unless the set is empty.
func (p *Printer) groupReference(set ir.AttrSet) {
	if g := p.group(set); g != nil && !p.brief {
		p.text(" #")
		p.number(uint64(g.slot))
	}
}

// groupDefinition prints attributes #0 = { nounwind }.
func (p *Printer) groupDefinition(g *group) {
	p.text("attributes #")
	p.number(uint64(g.slot))
	p.text(" = {" + g.text + " }")
}

// attrComment prints the line "; Function Attrs: nounwind" above a function.
func (p *Printer) attrComment(set ir.AttrSet) {
	if g := p.group(set); g != nil && g.comment != "" {
		p.text("; Function Attrs:")
		p.text(g.comment)
		p.newline()
	}
}

// attrsAfter prints each attribute after a space.
func (p *Printer) attrsAfter(set ir.AttrSet) {
	for _, a := range set {
		p.char(' ')
		p.attr(a)
	}
}

// attr spells the commonest attributes with a number itself, as that is quicker.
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

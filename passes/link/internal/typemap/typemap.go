// Package typemap decides which struct types of the linked modules are one type.
//
// Structs with the same body are merged, whatever their names. Two types that
// are expected to agree, such as those of a global in two modules, are also
// compared by structure, where an opaque struct matches any other and takes
// its body.
package typemap

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Map maps the types of the inputs to those of the output.
type Map struct {
	remark func(diag.Diagnostic)
	mapped map[*ir.Type]*ir.Type
	// byBody has the struct of the output for each literal struct type.
	byBody map[*ir.Type]*ir.Type
	// byName has the struct of the output for each name, or nil for a name
	// that is held for a source struct.
	byName map[string]*ir.Type
	// names are those held for source structs.
	names      map[*ir.Type]string
	nextSuffix int
}

// New returns an empty Map that tells remark of each merge.
func New(remark func(diag.Diagnostic)) *Map {
	return &Map{
		remark: remark,
		mapped: map[*ir.Type]*ir.Type{}, byBody: map[*ir.Type]*ir.Type{},
		byName: map[string]*ir.Type{}, names: map[*ir.Type]string{},
	}
}

// Begin starts on an input with some structs. Naming them all now, used or
// not, gives the suffixes that llvm-link gives.
func (m *Map) Begin(structs []*ir.Type) {
	for _, t := range structs {
		m.nameFor(t)
	}
	for _, t := range structs {
		m.matchByName(t)
	}
}

// nameFor holds a free name in the output for a source struct, or returns the one that is held.
func (m *Map) nameFor(t *ir.Type) string {
	if name, isHeld := m.names[t]; isHeld || t.Name() == "" {
		return name
	}
	name := t.Name()
	for m.isTaken(name) {
		name = t.Name() + "." + strconv.Itoa(m.nextSuffix)
		m.nextSuffix++
	}
	m.names[t] = name
	m.byName[name] = nil
	return name
}

func (m *Map) isTaken(name string) bool {
	_, isTaken := m.byName[name]
	return isTaken
}

// isSimple reports whether a type, which may be nil, is made of no others, and so is the same in every module.
func isSimple(t *ir.Type) bool { return t == nil || t.Kind() < ir.VectorKind }

// matchByName tries to take %T.7 for the output's %T.
func (m *Map) matchByName(t *ir.Type) {
	stem, hasSuffix := strings.CutSuffix(strings.TrimRight(m.nameFor(t), "0123456789"), ".")
	if namesake := m.byName[stem]; hasSuffix && namesake != nil {
		m.Match(namesake, t)
	}
}

// Get returns the type of the output for a source type, or nil for nil.
func (m *Map) Get(t *ir.Type) *ir.Type {
	if isSimple(t) {
		return t
	}
	if m.mapped[t] == nil && t.IsIdentified() {
		m.matchByName(t)
	}
	if m.mapped[t] == nil {
		if t.IsIdentified() {
			m.adopt(t)
		} else {
			m.mapped[t] = t.Map(m.Get)
		}
	}
	return m.mapped[t]
}

// adopt maps a source struct to one of the output with the same body, or else to a new one.
func (m *Map) adopt(source *ir.Type) {
	var body *ir.Type
	if !source.IsOpaque() {
		body = m.Get(bodyOf(source))
	}
	if twin := m.byBody[body]; twin != nil {
		m.mapped[source] = twin
		m.merged(source, "they have the same body")
		return
	}
	t := ir.NewStruct(m.nameFor(source))
	t.SetRange(source.Range())
	m.mapped[source] = t
	if t.Name() != "" {
		m.byName[t.Name()] = t
	}
	if body != nil {
		m.setBody(t, body)
	}
	if t.Name() != source.Name() {
		const message = "the type '%s' is renamed '%s', as a different type has its name"
		m.remark(diag.Remarkf(source.Range(), message, source, t))
	}
}

func (m *Map) setBody(t, body *ir.Type) {
	t.SetBody(body.IsPacked(), body.Fields()...)
	if m.byBody[body] == nil {
		m.byBody[body] = t
	}
}

// bodyOf returns the literal struct with the fields of an identified one. Being interned, it serves as a key.
func bodyOf(t *ir.Type) *ir.Type {
	if t.IsPacked() {
		return ir.PackedStructType(t.Fields()...)
	}
	return ir.StructType(t.Fields()...)
}

// merged frees the name of a source struct that has become another.
func (m *Map) merged(source *ir.Type, reason string) {
	delete(m.byName, m.names[source])
	t := m.mapped[source]
	m.remark(diag.Remarkf(source.Range(), "the type '%s' is merged with '%s': %s", source, t, reason).
		WithNote(t.Range(), "'%s' is defined here", t))
}

// Match maps a source type to one of the output if they have the same
// structure, and otherwise changes nothing.
func (m *Map) Match(t, source *ir.Type) {
	trial := speculation{Map: m}
	if !trial.match(t, source) {
		for _, assumed := range trial.assumed {
			delete(m.mapped, assumed)
		}
		return
	}
	for _, s := range trial.assumed {
		switch t := m.mapped[s]; {
		case !s.IsIdentified():
		case s.IsOpaque():
			m.merged(s, "it is opaque, and stands in the same place")
		case !t.IsOpaque():
			m.merged(s, "they have the same structure")
		default:
			m.complete(t, s)
		}
	}
}

// complete gives an opaque struct of the output the body of a source struct,
// unless it would then hold itself.
func (m *Map) complete(t, source *ir.Type) {
	body := m.Get(bodyOf(source))
	if holds(body, t, map[*ir.Type]bool{}) {
		delete(m.mapped, source)
		m.adopt(source)
		return
	}
	m.merged(source, "that is opaque, and takes this body")
	m.setBody(t, body)
}

// holds reports whether t is outer or lies anywhere within it.
func holds(outer, t *ir.Type, seen map[*ir.Type]bool) bool {
	if outer == nil || seen[outer] {
		return false
	}
	seen[outer] = true
	return outer == t || holds(outer.Elem(), t, seen) ||
		slices.ContainsFunc(outer.Fields(), func(field *ir.Type) bool { return holds(field, t, seen) })
}

// A speculation is one comparison, with the pairs that it has assumed so far.
type speculation struct {
	*Map
	assumed []*ir.Type
	// completed are the opaque structs of the output that are to get a body.
	completed []*ir.Type
}

// match reports whether source can be t, assuming that of every pair that it meets on the way.
func (s *speculation) match(t, source *ir.Type) bool {
	switch known := s.mapped[source]; {
	case known != nil:
		return known == t
	case isSimple(source) || t.Kind() != source.Kind():
		return t == source
	case t.IsIdentified() != source.IsIdentified():
		return false
	}
	s.mapped[source] = t
	s.assumed = append(s.assumed, source)
	switch {
	case source.IsOpaque():
		return true
	case t.IsOpaque():
		isFirst := !slices.Contains(s.completed, t)
		s.completed = append(s.completed, t)
		return isFirst
	}
	return shapeOf(t) == shapeOf(source) && s.match(t.Elem(), source.Elem()) &&
		slices.EqualFunc(t.Fields(), source.Fields(), s.match)
}

// shapeOf returns a type with all that it is made of blanked out.
func shapeOf(t *ir.Type) *ir.Type {
	if t.IsIdentified() {
		t = bodyOf(t)
	}
	return t.Map(func(*ir.Type) *ir.Type { return ir.I8 })
}

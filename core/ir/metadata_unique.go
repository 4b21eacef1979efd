package ir

import (
	"hash/maphash"
	"slices"

	"github.com/heddle-ir/heddle/core/internal/dwarf"
)

// A Uniquer merges metadata nodes that stand for the same thing, as LLVM does
// whenever it makes one; like opt and llvm-link, it also takes debug types with
// one identifier to be one type. The zero Uniquer is ready for use.
type Uniquer struct {
	seed maphash.Seed
	// canonical has, for each node that has been met, the one that stands for it.
	canonical map[*MDNode]*MDNode
	// byHash has the canonical nodes that are not distinct, by the hash of their [identity].
	byHash map[uint64][]*MDNode
	// odrTypes has the first type with each identifier.
	odrTypes map[string]*MDNode
	// postponed holds distinct nodes whose operands are still to be merged.
	// Putting them off keeps the cycles that pass through them out of the walk.
	postponed []*MDNode
	stack     []uniquerFrame
}

// A uniquerFrame is a node that is being walked, and the operand to go on with. Chains of debug nodes are too
// long for recursion.
type uniquerFrame struct {
	node *MDNode
	next int
}

// Unique returns the first node that u has seen that stands for the same thing
// as n. It merges the operands of all that n reaches, in place.
func (u *Uniquer) Unique(n *MDNode) *MDNode {
	if known := u.canonical[n]; known != nil {
		return known
	}
	if u.canonical == nil {
		u.seed = maphash.MakeSeed()
		u.canonical = map[*MDNode]*MDNode{}
		u.byHash = map[uint64][]*MDNode{}
		u.odrTypes = map[string]*MDNode{}
	}
	if u.meet(n) {
		u.walk(n)
	}
	for len(u.postponed) > 0 {
		last := len(u.postponed) - 1
		distinct := u.postponed[last]
		u.postponed = u.postponed[:last]
		u.walk(distinct)
	}
	return u.canonical[n]
}

// meet records a node that is new to u, and reports whether to walk it now.
func (u *Uniquer) meet(n *MDNode) bool {
	u.canonical[n] = n
	if u.mergeByIdentifier(n) {
		return false
	}
	if n.Distinct {
		u.postponed = append(u.postponed, n)
	}
	return !n.Distinct
}

// mergeByIdentifier reports whether n is a type that an earlier one with its identifier stands for. That one
// takes the content of n if it is better.
func (u *Uniquer) mergeByIdentifier(n *MDNode) bool {
	identifier := odrIdentifier(n)
	if identifier == "" {
		return false
	}
	first := u.odrTypes[identifier]
	if first == nil {
		u.odrTypes[identifier] = n
		n.Distinct = true
		return false
	}
	if first.Field("tag") != n.Field("tag") {
		return false
	}
	u.canonical[n] = first
	if isBetterDefinition(n, first) {
		first.Operands = n.Operands
		first.Range = n.Range
		u.postponed = append(u.postponed, first)
	}
	return true
}

// odrIdentifier is the name by which C++'s one definition rule tells a type, or "".
func odrIdentifier(n *MDNode) string {
	if n == nil || n.Kind != "DICompositeType" {
		return ""
	}
	return n.StringField("identifier")
}

// isBetterDefinition prefers a definition to a declaration, and then the earlier in one file.
func isBetterDefinition(n, other *MDNode) bool {
	const declarationFlag = 4 // DIFlagFwdDecl
	isDefinition := func(t *MDNode) bool { return t.IntField("flags")&declarationFlag == 0 }
	if isDefinition(n) != isDefinition(other) {
		return isDefinition(n)
	}
	return n.Range.File == other.Range.File && n.Range.Start < other.Range.Start
}

// identity returns the operands that tell n from others of its kind. For a
// member of a type under the one definition rule, its name is enough.
func identity(n *MDNode) []Metadata {
	const definitionFlag = 8 // DISPFlagDefinition
	isField := n.Kind == "DIDerivedType" && n.IntField("tag") == dwarf.TagMember && n.Field("name") != nil
	isMethod := n.Kind == "DISubprogram" && n.IntField("spFlags")&definitionFlag == 0 && n.Field("linkageName") != nil
	switch {
	case !isField && !isMethod || odrIdentifier(n.NodeField("scope")) == "":
		return n.Operands
	case isField:
		return []Metadata{n.Field("scope"), n.Field("name")}
	}
	return []Metadata{n.Field("scope"), n.Field("linkageName"), n.Field("templateParams")}
}

// walk merges root and the nodes below it, operands first.
func (u *Uniquer) walk(root *MDNode) {
	u.stack = append(u.stack, uniquerFrame{node: root})
	for len(u.stack) > 0 {
		top := &u.stack[len(u.stack)-1]
		if top.next == len(top.node.Operands) {
			u.finish(top.node)
			u.stack = u.stack[:len(u.stack)-1]
			continue
		}
		child, isNode := top.node.Operands[top.next].(*MDNode)
		if !isNode {
			top.next++
		} else if known := u.canonical[child]; known != nil {
			top.node.Operands[top.next] = known
			top.next++
		} else if u.meet(child) {
			u.stack = append(u.stack, uniquerFrame{node: child})
		}
	}
}

// finish looks for an earlier node like n, whose operands are merged by now.
func (u *Uniquer) finish(n *MDNode) {
	if n.Distinct {
		return
	}
	// A node that holds itself cannot equal another, and LLVM says so.
	if slices.Contains(n.Operands, Metadata(n)) {
		n.Distinct = true
		return
	}
	key := identity(n)
	hash := u.hash(key)
	for _, other := range u.byHash[hash] {
		if other.Kind == n.Kind && slices.EqualFunc(identity(other), key, sameOperand) {
			u.canonical[n] = other
			return
		}
	}
	u.byHash[hash] = append(u.byHash[hash], n)
}

func (u *Uniquer) hash(operands []Metadata) uint64 {
	hash := uint64(len(operands))
	for _, operand := range operands {
		var part uint64
		switch operand := operand.(type) {
		case MDInt:
			part = uint64(operand)
		case MDString:
			part = maphash.String(u.seed, string(operand))
		case *MDNode:
			part = maphash.Comparable(u.seed, operand)
		case *MDValue:
			part = u.hashValue(operand.Value())
		}
		hash = mixHash(hash, part)
	}
	return hash
}

// hashValue agrees with [Identical]: a compound constant is hashed by its content.
func (u *Uniquer) hashValue(v Value) uint64 {
	c, isCompound := v.(compound)
	if !isCompound {
		return maphash.Comparable(u.seed, v)
	}
	var hash uint64
	for _, operand := range c.Operands() {
		hash = mixHash(hash, u.hashValue(operand))
	}
	return hash
}

func mixHash(hash, part uint64) uint64 { return (hash ^ hash>>29 ^ part) * 0x9e3779b97f4a7c15 }

func sameOperand(a, b Metadata) bool {
	if a == b {
		return true
	}
	x, y := ValueOf(a), ValueOf(b)
	return x != nil && Identical(x, y)
}

// UniqueMetadata merges the nodes of m that stand for the same thing.
func (m *Module) UniqueMetadata() {
	var u Uniquer
	m.MapMetadata(u.Unique)
}

// MapMetadata replaces each node that m refers to directly, from named
// metadata, an attachment, a debug record or an argument, by what f returns.
func (m *Module) MapMetadata(f func(*MDNode) *MDNode) {
	for _, named := range m.NamedMetadata {
		for i, n := range named.Nodes {
			named.Nodes[i] = f(n)
		}
	}
	for g := range m.Globals() {
		g.Sym().Metadata.mapNodes(f)
	}
	for _, fn := range m.Funcs {
		for instr := range fn.Instrs() {
			instr.mapMetadata(f)
		}
	}
}

func (i *Instr) mapMetadata(f func(*MDNode) *MDNode) {
	for _, record := range i.Records {
		for n, arg := range record.Args {
			if node, ok := arg.(*MDNode); ok {
				record.Args[n] = f(node)
			}
		}
	}
	for n, operand := range i.Operands() {
		if arg, ok := operand.(MetadataArg); ok {
			if node, ok := arg.Metadata.(*MDNode); ok {
				i.SetOperand(n, AsArg(f(node)))
			}
		}
	}
	i.Metadata.mapNodes(f)
}

func (a Attachments) mapNodes(f func(*MDNode) *MDNode) {
	for i := range a {
		a[i].Node = f(a[i].Node)
	}
}

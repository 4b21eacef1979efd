package rules

import "github.com/heddle-ir/heddle/core/ir"

// Type-based alias analysis (TBAA) tags each access with the C type that it goes through, so that an optimiser
// may take a store of an int to leave every float alone. Types form a tree under a root, in one of two formats:
//
//	usual: !{name, field's type, offset, ...}
//	sized: !{parent, size, name, field's type, offset, size, ...}
//
// In the usual one a scalar has its parent as its one field, so one walk leads from a struct to the root.

// tbaaMemo holds the verdicts on the nodes that are checked already.
type tbaaMemo struct{ tags, scalars, types map[*ir.MDNode]bool }

func newTBAAMemo() tbaaMemo {
	return tbaaMemo{tags: map[*ir.MDNode]bool{}, scalars: map[*ir.MDNode]bool{}, types: map[*ir.MDNode]bool{}}
}

func isRootType(n *ir.MDNode) bool { return len(n.Operands) < 2 }

// accessTag checks the !tbaa of an access. Only the sized format has the size:
//
//	!{base type, access type, offset, [size,] [is immutable]}
func (c *checker) accessTag(tag *ir.MDNode) {
	if c.tbaa.tags[tag] {
		return
	}
	c.tbaa.tags[tag] = true
	base, access := nodeOf(element(tag, 0)), nodeOf(element(tag, 1))
	sized := isNode(element(access, 0)) && len(access.Operands) >= 3
	fields := 3
	if sized {
		fields = 4
	}
	hasFields := len(tag.Operands) == fields || len(tag.Operands) == fields+1
	fits := base != nil && access != nil && hasFields && all(tag.Operands[2:], isInt)
	if !c.requireOf(tag, fits, "a TBAA tag is a base type, an access type and an offset, and maybe a flag") {
		return
	}
	immutable, _ := intOf(element(tag, fields))
	c.requireOf(tag, immutable.Uint64() <= 1, "the flag of a TBAA tag must be 0 or 1")
	if c.requireOf(tag, sized || c.isScalarType(access), "the access type of a TBAA tag must be a scalar type") {
		c.accessPath(tag, base, access, sized)
	}
}

// isScalarType reports whether n leads to a root through names and parents alone. All nodes on the way share the
// verdict, which is kept for each.
func (c *checker) isScalarType(n *ir.MDNode) bool {
	var chain []*ir.MDNode
	verdict, known := c.tbaa.scalars[n]
	for !known {
		c.tbaa.scalars[n] = false // what a cycle will find
		chain = append(chain, n)
		parent := scalarParent(n)
		if parent == nil {
			break
		}
		if isRootType(parent) {
			verdict = true
			break
		}
		verdict, known = c.tbaa.scalars[parent]
		n = parent
	}
	for _, each := range chain {
		c.tbaa.scalars[each] = verdict
	}
	return verdict
}

// scalarParent returns the parent of a node of the form !{name, parent [, i64 0]}, and nil for any other.
func scalarParent(n *ir.MDNode) *ir.MDNode {
	offset, hasOffset := intOf(element(n, 2))
	endsWell := len(n.Operands) == 2 || len(n.Operands) == 3 && hasOffset && ir.IsZero(offset)
	if !isString(element(n, 0)) || !endsWell {
		return nil
	}
	return nodeOf(n.Operands[1])
}

// accessPath follows a tag's offset down from its base type, which must meet its access type.
func (c *checker) accessPath(tag, t, access *ir.MDNode, sized bool) {
	written, _ := intOf(tag.Operands[2])
	offset := written.Uint64()
	seen := map[*ir.MDNode]bool{}
	for t != nil && !isRootType(t) {
		if !c.requireOf(tag, !seen[t], "the types of this TBAA tag form a cycle") || !c.isTBAAType(t, sized) {
			return
		}
		seen[t] = true
		if t == access || c.isScalarType(t) {
			c.requireOf(tag, offset == 0, "the offset of this TBAA tag points into the middle of a scalar")
		}
		if t == access {
			return
		}
		field, start := fieldAt(t, offset, sized)
		if start.Type() != nil {
			c.requireOf(tag, start.Type() == written.Type(),
				"the offsets in a TBAA tag and in its types must have one width")
		}
		t = field
		offset -= start.Uint64()
	}
	c.failAt(tag.Range, "the base type of this TBAA tag does not have its access type at that offset")
}

// fieldLayout returns the operand of a type at which its fields start, and how many operands each takes.
func fieldLayout(sized bool) (first, stride int) {
	if sized {
		return 3, 3
	}
	return 1, 2
}

// fieldAt returns the last field that starts at or before an offset, or the parent of a scalar.
func fieldAt(t *ir.MDNode, offset uint64, sized bool) (field *ir.MDNode, start ir.ConstInt) {
	first, stride := fieldLayout(sized)
	if len(t.Operands) == 2 {
		return nodeOf(t.Operands[1]), start
	}
	for i := first; i < len(t.Operands); i += stride {
		next, _ := intOf(element(t, i+1))
		if next.Uint64() > offset {
			break
		}
		field, start = nodeOf(t.Operands[i]), next
	}
	return field, start
}

// isTBAAType checks a type, the first time that it is seen, and reports whether it is well formed.
func (c *checker) isTBAAType(t *ir.MDNode, sized bool) bool {
	if len(t.Operands) == 2 {
		return c.isScalarType(t)
	}
	if verdict, known := c.tbaa.types[t]; known {
		return verdict
	}
	first, stride := fieldLayout(sized)
	startsWell := isString(t.Operands[0])
	if sized {
		startsWell = isInt(t.Operands[1])
	}
	fits := startsWell && (len(t.Operands)-first)%stride == 0
	for i := first; fits && i < len(t.Operands); i += stride {
		offset, _ := intOf(t.Operands[i+1])
		previousField := max(i-stride, first) // The first is compared with itself.
		previous, _ := intOf(t.Operands[previousField+1])
		isField := isNode(t.Operands[i]) && all(t.Operands[i+1:i+stride], isInt)
		fits = isField && offset.Type() == previous.Type() && offset.Uint64() >= previous.Uint64()
	}
	c.requireOf(t, fits,
		"a TBAA type is a name and then the type and offset of each field, with rising offsets of one width")
	c.tbaa.types[t] = fits
	return fits
}

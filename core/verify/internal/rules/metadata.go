package rules

import (
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
)

// A nodeWalk visits each metadata node of a module once.
type nodeWalk struct {
	seen  map[*ir.MDNode]struct{}
	stack []*ir.MDNode
}

// push queues a node unless it has been seen. The size of the map tells which, and saves a second lookup.
func (w *nodeWalk) push(n *ir.MDNode) {
	before := len(w.seen)
	w.seen[n] = struct{}{}
	if len(w.seen) > before {
		w.stack = append(w.stack, n)
	}
}

// nodeOf returns md if it is a node, and otherwise nil.
func nodeOf(md ir.Metadata) *ir.MDNode {
	n, _ := md.(*ir.MDNode)
	return n
}

// metadataOf returns what an argument of type metadata wraps, and nil for any other value.
func metadataOf(v ir.Value) ir.Metadata {
	arg, _ := v.(ir.MetadataArg)
	return arg.Metadata
}

// element returns operand i of a node, or nil if there is none.
func element(n *ir.MDNode, i int) ir.Metadata {
	if n == nil || i >= len(n.Operands) {
		return nil
	}
	return n.Operands[i]
}

func intOf(md ir.Metadata) (ir.ConstInt, bool) {
	value, ok := ir.ValueOf(md).(ir.ConstInt)
	return value, ok
}

func isInt(md ir.Metadata) bool    { return is[ir.ConstInt](ir.ValueOf(md)) }
func isString(md ir.Metadata) bool { return is[ir.MDString](md) }
func isNode(md ir.Metadata) bool   { return nodeOf(md) != nil }

// node checks a node and those that it reaches. Source locations may be among them only in some places. A node is
// checked only where it is first met.
func (c *checker) node(root *ir.MDNode, allowsLocations bool) {
	c.nodes.push(root)
	for len(c.nodes.stack) > 0 {
		n := pop(&c.nodes.stack)
		if n.Kind != "" {
			c.debugNode(n)
		}
		for _, md := range n.Operands {
			switch md := md.(type) {
			case *ir.MDNode:
				if md != nil {
					c.requireOf(n, md.Kind != "DIArgList", "a DIArgList can only be an argument of a debug record")
					c.debugRule(n, allowsLocations || md.Kind != "DILocation",
						"a DILocation cannot be part of this node")
					c.nodes.push(md)
				}
			case *ir.MDValue:
				v := md.Value()
				if v != nil && c.requireOf(n, is[ir.Constant](v), "a metadata node can only hold constants") {
					c.valueShape(v)
				}
			}
		}
		if n.Kind == "" && element(n, 0) == ir.MDString("llvm.loop.estimated_trip_count") {
			count, ok := intOf(element(n, 1))
			c.requireOf(n, len(n.Operands) == 2 && ok && count.Type().Bits() <= 32,
				"an estimated trip count is one integer of at most 32 bits")
		}
	}
}

// localMetadata checks an argument of a call or a record, which may mention the function's values.
func (c *checker) localMetadata(md ir.Metadata) {
	values := []ir.Metadata{md}
	switch n := nodeOf(md); {
	case n == nil:
	case n.Kind == "DIArgList":
		values = n.Operands
	default:
		c.node(n, false)
	}
	for _, each := range values {
		if v := ir.ValueOf(each); v != nil {
			c.require(v.Type() != ir.MetadataType, "metadata cannot be wrapped as a value and then as metadata again")
			c.valueShape(v)
		}
	}
}

// namedMetadata checks the module's lists, such as !llvm.ident. Those that LLVM does not know may hold any nodes.
func (c *checker) namedMetadata() {
	for _, named := range c.module.NamedMetadata {
		c.place = place{at: named.Range}
		c.debugRule(nil, !strings.HasPrefix(named.Name, "llvm.dbg.") || named.Name == "llvm.dbg.cu",
			"LLVM has no '!%s'", named.Name)
		for _, n := range named.Nodes {
			c.node(n, true)
			switch named.Name {
			case "llvm.dbg.cu":
				c.debugRule(n, n.Kind == "DICompileUnit", "'!%s' can only list a DICompileUnit", named.Name)
			case "llvm.ident", "llvm.commandline":
				c.requireOf(n, len(n.Operands) == 1 && isString(n.Operands[0]),
					"an entry of '!%s' is one string", named.Name)
			}
		}
		if named.Name == "llvm.module.flags" {
			c.moduleFlags(named.Nodes)
		}
	}
}

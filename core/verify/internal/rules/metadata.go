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

func (w *nodeWalk) push(n *ir.MDNode) {
	before := len(w.seen)
	if w.seen[n] = struct{}{}; len(w.seen) > before {
		w.stack = append(w.stack, n)
	}
}

func nodeOf(md ir.Metadata) *ir.MDNode {
	n, _ := md.(*ir.MDNode)
	return n
}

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

// node checks a node and those that it reaches. Source locations may be among them only in some places.
func (c *checker) node(root *ir.MDNode, allowsLocations bool) {
	for c.nodes.push(root); len(c.nodes.stack) > 0; {
		n := pop(&c.nodes.stack)
		if n.Kind != "" {
			c.debugNode(n)
		}
		for _, md := range n.Operands {
			switch md := md.(type) {
			case *ir.MDNode:
				if md != nil {
					c.requireOf(n, md.Kind != "DIArgList", "a DIArgList can only be an argument of a debug record")
					c.debugRule(n, allowsLocations || md.Kind != "DILocation", "a DILocation cannot be part of this node")
					c.nodes.push(md)
				}
			case *ir.MDValue:
				if v := md.Value(); v != nil && c.requireOf(n, is[ir.Constant](v), "a metadata node can only hold constants") {
					c.valueShape(v)
				}
			}
		}
		if n.Kind == "" && element(n, 0) == ir.MDString("llvm.loop.estimated_trip_count") {
			count, ok := intOf(element(n, 1))
			c.requireOf(n, len(n.Operands) == 2 && ok && count.Type().Bits() <= 32, "an estimated trip count is one integer of at most 32 bits")
		}
	}
}

// localMetadata checks an argument of a call or a record, which may mention the function's values.
func (c *checker) localMetadata(md ir.Metadata) {
	values := []ir.Metadata{md}
	if n := nodeOf(md); n != nil && n.Kind != "DIArgList" {
		c.node(n, false)
	} else if n != nil {
		values = n.Operands
	}
	for _, each := range values {
		if v := ir.ValueOf(each); v != nil {
			c.require(v.Type() != ir.MetadataType, "metadata cannot be wrapped as a value and then as metadata again")
			c.valueShape(v)
		}
	}
}

func (c *checker) namedMetadata() {
	for _, named := range c.module.NamedMetadata {
		c.place = place{at: named.Range}
		c.debugRule(nil, !strings.HasPrefix(named.Name, "llvm.dbg.") || named.Name == "llvm.dbg.cu", "LLVM has no '!%s'", named.Name)
		for _, n := range named.Nodes {
			c.node(n, true)
			switch named.Name {
			case "llvm.dbg.cu":
				c.debugRule(n, n.Kind == "DICompileUnit", "'!%s' can only list a DICompileUnit", named.Name)
			case "llvm.ident", "llvm.commandline":
				c.requireOf(n, len(n.Operands) == 1 && isString(n.Operands[0]), "an entry of '!%s' is one string", named.Name)
			}
		}
		if named.Name == "llvm.module.flags" {
			c.moduleFlags(named.Nodes)
		}
	}
}

// How a module flag is merged when modules are linked.
const (
	flagError = iota + 1
	_
	flagRequire
	_
	flagAppend
	flagAppendUnique
	flagMax
	flagMin
)

func (c *checker) moduleFlags(flags []*ir.MDNode) {
	values := map[ir.Metadata]ir.Metadata{}
	var requirements []*ir.MDNode
	for _, flag := range flags {
		behaviour, _ := intOf(element(flag, 0))
		if !c.requireOf(flag, len(flag.Operands) == 3 && behaviour.Uint64() >= flagError && behaviour.Uint64() <= flagMin && isString(flag.Operands[1]),
			"a module flag is a behaviour from 1 to 8, a string and a value") {
			continue
		}
		key, value := flag.Operands[1], flag.Operands[2]
		if behaviour.Uint64() == flagRequire {
			requirements = append(requirements, flag)
			continue
		}
		_, repeated := values[key]
		c.requireOf(flag, !repeated, "there are two module flags named %q", key)
		values[key] = value
		c.moduleFlag(flag, behaviour.Uint64(), key.(ir.MDString), value)
	}
	for _, flag := range requirements {
		pair := nodeOf(flag.Operands[2])
		if c.requireOf(flag, isString(element(pair, 0)) && len(pair.Operands) == 2, "a requirement is a pair of a flag's name and a value") {
			value, present := values[pair.Operands[0]]
			c.requireOf(flag, present && sameMetadata(value, pair.Operands[1]), "the module has no flag %q with the value that this requires", pair.Operands[0])
		}
	}
	const platform, version = "aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"
	c.require((values[ir.MDString(platform)] == nil) == (values[ir.MDString(version)] == nil), "the flags %q and %q go together", platform, version)
}

func sameMetadata(a, b ir.Metadata) bool {
	return a == b || ir.ValueOf(a) != nil && ir.Identical(ir.ValueOf(a), ir.ValueOf(b))
}

func (c *checker) moduleFlag(flag *ir.MDNode, behaviour uint64, key ir.MDString, value ir.Metadata) {
	switch number, isNumber := intOf(value); {
	case behaviour == flagMin:
		c.requireOf(flag, isNumber && number.Signed().Sign() >= 0, "the value of %q must be an integer that is not negative", key)
	case behaviour == flagMax, key == "wchar_size", key == "SemanticInterposition":
		c.requireOf(flag, isNumber, "the value of %q must be an integer", key)
	case behaviour == flagAppend, behaviour == flagAppendUnique:
		c.requireOf(flag, isNode(value), "the value of %q must be a node", key)
	}
	if edges := nodeOf(value); key == "CG Profile" && edges != nil {
		isFunction := func(md ir.Metadata) bool { return md == nil || is[*ir.Function](stripCasts(ir.ValueOf(md), false)) }
		c.requireOf(edges, all(edges.Operands, func(md ir.Metadata) bool {
			edge := nodeOf(md)
			return isInt(element(edge, 2)) && len(edge.Operands) == 3 && all(edge.Operands[:2], isFunction)
		}), "each entry of %q is two functions, which may be null, and a count", key)
	}
	c.requireOf(flag, key != "Linker Options" || c.module.Named("llvm.linker.options") != nil, "%q has given way to '!llvm.linker.options'", key)
}

package rules

import "github.com/heddle-ir/heddle/core/ir"

// The behaviours of a module flag, which say how it is merged when modules are linked.
const (
	flagError = iota + 1
	_         // warning
	flagRequire
	_ // override
	flagAppend
	flagAppendUnique
	flagMax
	flagMin
)

// moduleFlags checks the entries of !llvm.module.flags, each of which is !{i32 behaviour, !"key", value}.
func (c *checker) moduleFlags(flags []*ir.MDNode) {
	values := map[ir.Metadata]ir.Metadata{}
	var requirements []*ir.MDNode
	for _, flag := range flags {
		first, _ := intOf(element(flag, 0))
		behaviour := first.Uint64()
		fits := len(flag.Operands) == 3 && behaviour >= flagError && behaviour <= flagMin && isString(flag.Operands[1])
		if !c.requireOf(flag, fits, "a module flag is a behaviour from 1 to 8, a string and a value") {
			continue
		}
		if behaviour == flagRequire {
			requirements = append(requirements, flag)
			continue
		}
		key, value := flag.Operands[1], flag.Operands[2]
		_, repeated := values[key]
		c.requireOf(flag, !repeated, "there are two module flags named %q", key)
		values[key] = value
		c.moduleFlag(flag, behaviour, key.(ir.MDString), value)
	}
	for _, flag := range requirements {
		c.requirement(flag, values)
	}
	const platform, version ir.MDString = "aarch64-elf-pauthabi-platform", "aarch64-elf-pauthabi-version"
	c.require((values[platform] == nil) == (values[version] == nil),
		"the flags %q and %q go together", platform, version)
}

// requirement checks a flag that demands a value of another flag.
func (c *checker) requirement(flag *ir.MDNode, values map[ir.Metadata]ir.Metadata) {
	pair := nodeOf(flag.Operands[2])
	isPair := isString(element(pair, 0)) && len(pair.Operands) == 2
	if !c.requireOf(flag, isPair, "a requirement is a pair of a flag's name and a value") {
		return
	}
	key, wanted := pair.Operands[0], pair.Operands[1]
	value, present := values[key]
	c.requireOf(flag, present && sameMetadata(value, wanted),
		"the module has no flag %q with the value that this requires", key)
}

func sameMetadata(a, b ir.Metadata) bool {
	return a == b || ir.ValueOf(a) != nil && ir.Identical(ir.ValueOf(a), ir.ValueOf(b))
}

// moduleFlag checks that the value of a flag suits its behaviour and its key.
func (c *checker) moduleFlag(flag *ir.MDNode, behaviour uint64, key ir.MDString, value ir.Metadata) {
	number, isNumber := intOf(value)
	switch {
	case behaviour == flagMin:
		c.requireOf(flag, isNumber && number.Signed().Sign() >= 0,
			"the value of %q must be an integer that is not negative", key)
	case behaviour == flagMax, key == "wchar_size", key == "SemanticInterposition":
		c.requireOf(flag, isNumber, "the value of %q must be an integer", key)
	case behaviour == flagAppend, behaviour == flagAppendUnique:
		c.requireOf(flag, isNode(value), "the value of %q must be a node", key)
	}
	if edges := nodeOf(value); key == "CG Profile" && edges != nil {
		c.requireOf(edges, all(edges.Operands, isCallEdge),
			"each entry of %q is two functions, which may be null, and a count", key)
	}
	if key == "Linker Options" {
		c.requireOf(flag, c.module.Named("llvm.linker.options") != nil,
			"%q has given way to '!llvm.linker.options'", key)
	}
}

// isCallEdge reports whether md is !{caller, callee, count}. A function that was deleted leaves null.
func isCallEdge(md ir.Metadata) bool {
	isFunction := func(md ir.Metadata) bool { return md == nil || is[*ir.Function](stripCasts(ir.ValueOf(md))) }
	edge := nodeOf(md)
	return isInt(element(edge, 2)) && len(edge.Operands) == 3 && all(edge.Operands[:2], isFunction)
}

package rules

import (
	"strings"

	"github.com/heddle-ir/heddle/core/internal/debuginfo"
	"github.com/heddle-ir/heddle/core/ir"
)

// checksumDigits is the length of each kind of checksum.
var checksumDigits = map[string]int{"CSK_MD5": 32, "CSK_SHA1": 40, "CSK_SHA256": 64}

// debugNodeOfKind holds the rules that tie one field of a node to another.
func (c *checker) debugNodeOfKind(n *ir.MDNode) {
	has := func(name string) bool { return field(n, name) != nil }
	switch n.Kind {
	case "DILocation", "DILexicalBlock", "DILexicalBlockFile":
		c.debugRule(n, !aDeclaration.has(field(n, "scope")), "the 'scope' must be a definition")
		c.debugRule(n, n.Kind != "DILexicalBlock" || has("line") || !has("column"), "there is a 'column' but no 'line'")
	case "DIExpression":
		c.debugRule(n, expressionOf(n).IsValid(), "this is not a valid expression")
	case "DISubrange", "DIGenericSubrange":
		c.debugRule(n, !has("count") || !has("upperBound"), "a subrange cannot have both 'count' and 'upperBound'")
		c.debugRule(n, n.Kind == "DISubrange" || has("lowerBound") && has("stride"),
			"a generic subrange needs 'lowerBound' and 'stride'")
	case "DIDerivedType":
		c.derivedType(n)
	case "DICompositeType":
		c.compositeType(n)
	case "DISubroutineType":
		c.referenceFlags(n)
	case "DIFixedPointType":
		encoding := debuginfo.Encodings.Word(intField(n, "encoding"))
		c.debugRule(n, strings.HasSuffix(encoding, "signed_fixed"), "the 'encoding' must be a fixed-point one")
	case "DIFile":
		sum := n.StringField("checksum")
		digits := checksumDigits[debuginfo.ChecksumKinds.Word(intField(n, "checksumkind"))]
		isHex := strings.Trim(sum, "0123456789abcdefABCDEF") == ""
		c.debugRule(n, len(sum) == digits && isHex, "the checksum must be %d hexadecimal digits", digits)
	case "DICompileUnit":
		c.debugRule(n, n.Distinct, "a compile unit must be 'distinct'")
		c.debugRule(n, field(nodeOf(field(n, "file")), "filename") != nil, "the file of a compile unit needs a name")
	case "DISubprogram":
		c.subprogram(n)
	case "DIModule", "DIMacro":
		c.debugRule(n, has("name"), "a %s needs a name", n.Kind)
	case "DIGlobalVariable":
		c.debugRule(n, has("type") || !has("isDefinition"), "the definition of a variable needs a 'type'")
	case "DILocalVariable":
		c.debugRule(n, !isKind(field(n, "type"), "DISubroutineType"), "a variable cannot have a subroutine type")
	case "DIGlobalVariableExpression":
		if c.debugRule(n, has("var"), "the 'var' is missing") {
			c.fragment(nodeOf(field(n, "var")), nodeOf(field(n, "expr")))
		}
	}
}

func expressionOf(n *ir.MDNode) debuginfo.Expression {
	return debuginfo.ExpressionOf[ir.MDInt](n.Operands)
}

// referenceFlags refuses the pairs of C++'s flags that contradict each other.
func (c *checker) referenceFlags(n *ir.MDNode) {
	c.debugRule(n, !hasFlag(n, "DIFlagLValueReference") || !hasFlag(n, "DIFlagRValueReference"),
		"this cannot be both kinds of reference")
	c.debugRule(n, !hasFlag(n, "DIFlagTypePassByValue") || !hasFlag(n, "DIFlagTypePassByReference"),
		"this cannot be passed both by value and by reference")
}

// derivedType checks a type that is made from one other, such as a pointer, a typedef or a member.
func (c *checker) derivedType(n *ir.MDNode) {
	tag := tagOf(n)
	switch tag {
	case "variable":
		c.debugRule(n, hasFlag(n, "DIFlagStaticMember"), "a type with the tag of a variable must be a static member")
	case "ptr_to_member_type":
		extra := field(n, "extraData")
		c.debugRule(n, extra == nil || aType.has(extra), "the 'extraData' of a pointer to a member must be a type")
	case "set_type":
		base := nodeOf(field(n, "baseType"))
		encoding := strings.TrimPrefix(debuginfo.Encodings.Word(intField(base, "encoding")), "DW_ATE_")
		isInteger := oneOf(encoding, "unsigned", "signed", "unsigned_char", "signed_char", "boolean")
		c.debugRule(n, base == nil || anEnum.has(base) || base.Kind == "DISubrangeType" || isInteger,
			"a set must be of an enumeration, a subrange or integers")
	}
	if intField(n, "dwarfAddressSpace") != debuginfo.Absent {
		c.debugRule(n, oneOf(tag, "pointer_type", "reference_type", "rvalue_reference_type"),
			"only a pointer or a reference has a 'dwarfAddressSpace'")
	}
}

// compositeType checks a type with elements, such as a struct, an array or an enumeration.
func (c *checker) compositeType(n *ir.MDNode) {
	tag := tagOf(n)
	c.referenceFlags(n)
	c.debugRule(n, !hasFlag(n, "DIFlagReservedBit4"),
		"LLVM no longer has the flag for structs that blocks capture by reference")
	if hasFlag(n, "DIFlagVector") {
		elements := nodeOf(field(n, "elements"))
		c.debugRule(n, isKind(element(elements, 0), "DISubrange") && len(elements.Operands) == 1,
			"the 'elements' of a vector must be one subrange")
	}
	c.debugRule(n, field(n, "discriminator") == nil || tag == "variant_part",
		"only a variant part has a 'discriminator'")
	if tag == "array_type" {
		c.debugRule(n, field(n, "baseType") != nil, "an array needs a 'baseType'")
		return
	}
	for _, name := range []string{"dataLocation", "associated", "allocated", "rank"} {
		if field(n, name) != nil {
			c.debugRule(n, false, "only an array has '%s'", name)
		}
	}
}

// subprogram checks the node of a function. A definition belongs to one unit and is never merged with another; a
// declaration, such as a method's in its class, may be shared by all units.
func (c *checker) subprogram(n *ir.MDNode) {
	has := func(name string) bool { return field(n, name) != nil }
	c.debugRule(n, has("file") || !has("line"), "there is a 'line' but no 'file'")
	c.referenceFlags(n)
	if retained := nodeOf(field(n, "retainedNodes")); retained != nil {
		for _, md := range retained.Operands {
			c.debugRule(n, c.subprogramOf(field(nodeOf(md), "scope")) == n,
				"a retained node must be within the subprogram that retains it")
		}
	}
	if !isDefinition(n) {
		c.debugRule(n, !has("unit") && !has("declaration") && !hasFlag(n, "DIFlagAllCallsDescribed"),
			"only a definition has a 'unit', a 'declaration' or DIFlagAllCallsDescribed")
		return
	}
	c.debugRule(n, n.Distinct && has("unit"), "the definition of a subprogram must be 'distinct' and have a 'unit'")
	c.debugRule(n, has("declaration") || field(nodeOf(field(n, "scope")), "identifier") == nil,
		"a definition within a type that has an 'identifier' needs a 'declaration'")
}

// fragment checks that an expression that describes part of a variable stays within it.
func (c *checker) fragment(variable, expression *ir.MDNode) {
	if expression == nil || len(expression.Operands) < 3 || !expressionOf(expression).IsValid() {
		return
	}
	for op, args := range expressionOf(expression).Operations() {
		if op != debuginfo.OpFragment || len(args) < 2 {
			continue
		}
		if size := sizeOf(variable); size != 0 {
			offset, bits := args[0], args[1]
			c.debugRule(nil, offset+bits <= size && bits != size,
				"a fragment must be a proper part of its variable, which has %d bits", size)
		}
	}
}

// sizeOf returns the bits of a variable, or 0 if they are unknown.
func sizeOf(variable *ir.MDNode) uint64 {
	t := nodeOf(field(variable, "type"))
	// A typedef or a qualifier has the size of its base type.
	for steps := 0; steps < maxChain && isKind(t, "DIDerivedType") && intField(t, "size") == 0; steps++ {
		t = nodeOf(field(t, "baseType"))
	}
	return intField(t, "size")
}

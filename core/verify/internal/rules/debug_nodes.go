package rules

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/internal/debuginfo"
	"github.com/heddle-ir/heddle/core/ir"
)

// debugRule is requireOf for debug information. The node may be nil.
func (c *checker) debugRule(n *ir.MDNode, holds bool, format string, args ...any) bool {
	if !holds {
		at := c.at
		if n != nil {
			at = n.Range
		}
		c.report(&c.debugProblems, at, format, args)
	}
	return holds
}

// isKind reports whether md is a node of one of some kinds. The kind of a plain tuple is "".
func isKind(md ir.Metadata, kinds ...string) bool {
	n := nodeOf(md)
	return n != nil && slices.Contains(kinds, n.Kind)
}

// A class is a set of metadata that a field may hold. Classes are combined into larger ones, names and all, so
// that the test and the words of its message cannot drift apart.
type class struct {
	name string
	has  func(ir.Metadata) bool
}

// kinds is the class of the nodes of some kinds.
func kinds(name string, members ...string) class {
	return class{name: name, has: func(md ir.Metadata) bool { return isKind(md, members...) }}
}

func kind(name string) class { return kinds("a "+name, name) }

func (member class) list() class {
	return class{
		name: "a list in which each element is " + member.name,
		has:  func(md ir.Metadata) bool { return isKind(md, "") && all(nodeOf(md).Operands, member.has) },
	}
}

func (member class) or(other class) class {
	return class{
		name: member.name + " or " + other.name,
		has:  func(md ir.Metadata) bool { return member.has(md) || other.has(md) },
	}
}

var (
	typeKinds = []string{
		"DIBasicType", "DIDerivedType", "DICompositeType", "DISubroutineType", "DIStringType", "DIFixedPointType",
		"DISubrangeType",
	}
	localKinds = []string{"DISubprogram", "DILexicalBlock", "DILexicalBlockFile"}
	outerKinds = []string{"DIFile", "DICompileUnit", "DINamespace", "DIModule", "DICommonBlock"}

	aType          = kinds("a type", typeKinds...)
	aLocalScope    = kinds("a subprogram or a block", localKinds...)
	aScope         = kinds("a scope", slices.Concat(typeKinds, localKinds, outerKinds)...)
	aFile          = kind("DIFile")
	aConstant      = class{name: "a constant", has: isConstant}
	aComputed      = kinds("a variable or an expression", "DILocalVariable", "DIGlobalVariable", "DIExpression")
	aBound         = aConstant.or(aComputed)
	aNull          = class{name: "null", has: func(md ir.Metadata) bool { return md == nil }}
	aNode          = class{name: "a node", has: isNode}
	anEntity       = class{name: "a debug node", has: isEntity}
	anEnum         = class{name: "an enumeration", has: isEnum}
	aDeclaration   = class{name: "a DISubprogram that is not a definition", has: isDeclaration}
	aRetainedNode  = kinds("a variable, a label or an import", "DILocalVariable", "DILabel", "DIImportedEntity")
	templateParams = kinds("a template parameter", "DITemplateTypeParameter", "DITemplateValueParameter").list()
	macros         = kinds("a macro", "DIMacro", "DIMacroFile").list()
)

func isConstant(md ir.Metadata) bool { return is[ir.MDInt](md) || ir.ValueOf(md) != nil }

// isEntity reports whether md describes something in the source that can be imported.
func isEntity(md ir.Metadata) bool {
	return isNode(md) && !isKind(md,
		"", "DILocation", "DIExpression", "DIGlobalVariableExpression", "DIMacro", "DIMacroFile", "DIAssignID")
}

func isEnum(md ir.Metadata) bool {
	return isKind(md, "DICompositeType") && tagOf(nodeOf(md)) == "enumeration_type"
}

func isDeclaration(md ir.Metadata) bool {
	return isKind(md, "DISubprogram") && !isDefinition(nodeOf(md))
}

// A fieldRule says that a field holds a member of a class, or null if its schema allows that.
type fieldRule struct {
	field string
	class
}

// fieldRules says what the fields of each kind of node may hold.
var fieldRules = map[string][]fieldRule{
	"DILocation": {{"scope", aLocalScope}, {"inlinedAt", kind("DILocation")}},
	"DISubrange": {{"count", aBound}, {"lowerBound", aBound}, {"upperBound", aBound}, {"stride", aBound}},
	"DIGenericSubrange": {
		{"count", aComputed}, {"lowerBound", aComputed}, {"upperBound", aComputed}, {"stride", aComputed},
	},
	"DISubrangeType": {
		{"baseType", aType}, {"size", aBound}, {"lowerBound", aBound.or(aType)}, {"upperBound", aBound.or(aType)},
		{"stride", aBound}, {"bias", aBound},
	},
	"DIBasicType":   {{"size", aConstant}},
	"DIDerivedType": {{"scope", aScope}, {"file", aFile}, {"baseType", aType}, {"size", aBound}},
	"DICompositeType": {
		{"scope", aScope}, {"file", aFile}, {"baseType", aType}, {"size", aBound}, {"vtableHolder", aType},
		{"elements", aNode.list()}, {"templateParams", templateParams}, {"discriminator", kind("DIDerivedType")},
	},
	"DISubroutineType": {{"types", aType.or(aNull).list()}},
	"DICompileUnit": {
		{"file", aFile}, {"enums", anEnum.list()}, {"retainedTypes", aType.or(aDeclaration).list()},
		{"globals", kind("DIGlobalVariableExpression").list()}, {"imports", kind("DIImportedEntity").list()},
		{"macros", macros},
	},
	"DISubprogram": {
		{"scope", aScope}, {"file", aFile}, {"type", kind("DISubroutineType")}, {"containingType", aType},
		{"templateParams", templateParams}, {"declaration", aDeclaration}, {"unit", kind("DICompileUnit")},
		{"thrownTypes", aType.list()}, {"retainedNodes", aRetainedNode.list()},
	},
	"DILexicalBlock":           {{"scope", aLocalScope}},
	"DILexicalBlockFile":       {{"scope", aLocalScope}},
	"DICommonBlock":            {{"scope", aScope}, {"declaration", kind("DIGlobalVariable")}},
	"DINamespace":              {{"scope", aScope}},
	"DIMacroFile":              {{"file", aFile}, {"nodes", macros}},
	"DITemplateTypeParameter":  {{"type", aType}},
	"DITemplateValueParameter": {{"type", aType}},
	"DIGlobalVariable": {
		{"scope", aScope}, {"file", aFile}, {"type", aType}, {"declaration", kind("DIDerivedType")},
	},
	"DILocalVariable":            {{"scope", aLocalScope}, {"file", aFile}, {"type", aType}},
	"DILabel":                    {{"scope", aLocalScope}, {"file", aFile}},
	"DIGlobalVariableExpression": {{"var", kind("DIGlobalVariable")}, {"expr", kind("DIExpression")}},
	"DIObjCProperty":             {{"type", aType}, {"file", aFile}},
	"DIImportedEntity":           {{"scope", aScope}, {"entity", anEntity}},
}

// allowedTags lists, without "DW_TAG_", the tags that a kind of node may have.
var allowedTags = map[string][]string{
	"DIBasicType":      {"base_type", "unspecified_type", "string_type"},
	"DIFixedPointType": {"base_type"},
	"DIStringType":     {"string_type"},
	"DIDerivedType": {
		"member", "pointer_type", "typedef", "const_type", "reference_type", "rvalue_reference_type",
		"ptr_to_member_type", "volatile_type", "restrict_type", "atomic_type", "immutable_type", "inheritance",
		"friend", "set_type", "variable", "template_alias", "LLVM_ptrauth_type",
	},
	"DICompositeType": {
		"structure_type", "class_type", "array_type", "union_type", "enumeration_type", "variant_part", "variant",
		"namelist",
	},
	"DITemplateValueParameter": {
		"template_value_parameter", "GNU_template_template_param", "GNU_template_parameter_pack",
	},
	"DIImportedEntity": {"imported_module", "imported_declaration"},
}

// field is [ir.MDNode.Field] for a node that may lack its operands.
func field(n *ir.MDNode, name string) ir.Metadata {
	if n != nil {
		if i := debuginfo.Lookup(n.Kind).Index(name); i >= 0 {
			return element(n, i)
		}
	}
	return nil
}

// intField is [field] for a number, and gives 0 if it is absent.
func intField(n *ir.MDNode, name string) uint64 {
	if field(n, name) == nil {
		return 0
	}
	return n.IntField(name)
}

// tagOf returns the DWARF tag of a node without its "DW_TAG_", or "" if it has none.
func tagOf(n *ir.MDNode) string {
	return strings.TrimPrefix(debuginfo.Tags.Word(intField(n, "tag")), "DW_TAG_")
}

// hasFlag reports whether a node's 'flags' have one such as "DIFlagVector".
func hasFlag(n *ir.MDNode, word string) bool {
	flags := intField(n, "flags")
	if flags == 0 {
		return false
	}
	bit, _ := debuginfo.TypeFlags.Value(word)
	return flags&bit != 0
}

func isDefinition(subprogram *ir.MDNode) bool {
	bit, _ := debuginfo.SubprogramFlags.Value("DISPFlagDefinition")
	return intField(subprogram, "spFlags")&bit != 0
}

// debugNode checks a specialised node, such as a DIFile: each field by itself, and then the fields together.
func (c *checker) debugNode(n *ir.MDNode) {
	schema := debuginfo.Lookup(n.Kind)
	hasFields := schema != nil && (len(schema.Fields) == 0 || len(schema.Fields) == len(n.Operands))
	if !c.requireOf(n, hasFields, "this node lacks the fields of its kind") {
		return
	}
	for _, rule := range fieldRules[n.Kind] {
		i := schema.Index(rule.field)
		md := n.Operands[i]
		isMissing := md == nil && schema.Fields[i].Traits&debuginfo.NonNull != 0
		if isMissing || md != nil && !rule.has(md) {
			c.debugRule(n, false, "the '%s' of a %s must be %s", rule.field, n.Kind, rule.name)
		}
	}
	if tags := allowedTags[n.Kind]; tags != nil && !slices.Contains(tags, tagOf(n)) {
		c.debugRule(n, false, "a %s cannot have this tag", n.Kind)
	}
	c.debugNodeOfKind(n)
}

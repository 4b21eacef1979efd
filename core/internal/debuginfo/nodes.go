package debuginfo

import (
	"math"

	"github.com/heddle-ir/heddle/core/internal/spell"
)

// Absent is the default of a number whose zero is printed.
const Absent = math.MaxUint64

func node(name string) Field  { return Field{Name: name, Form: Node} }
func str(name string) Field   { return Field{Name: name, Form: String} }
func size(name string) Field  { return Field{Name: name, Form: Size, Max: math.MaxUint64} }
func bound(name string) Field { return Field{Name: name, Form: Bound} }
func flag(name string) Field  { return Field{Name: name, Form: Bool} }

func unsigned(name string, bits int) Field {
	return Field{Name: name, Form: Unsigned, Max: math.MaxUint64 >> (64 - bits)}
}

func enum(name string, words spell.Vocabulary, limit uint64) Field {
	return Field{Name: name, Form: Enum, Words: words, Max: limit}
}

func flags(name string, words spell.Vocabulary) Field {
	return Field{Name: name, Form: Flags, Words: words, Max: math.MaxUint32}
}

func (f Field) is(traits Traits) Field {
	f.Traits |= traits
	return f
}

func (f Field) or(initial uint64) Field {
	f.Default = initial
	return f
}

func schemas() []Schema {
	var (
		name, linkageName      = str("name"), str("linkageName")
		scope, file, typ, base = node("scope"), node("file"), node("type"), node("baseType")
		annotations, params    = node("annotations"), node("templateParams")
		line, column           = unsigned("line", 32), unsigned("column", 16)
		align, inhabitants     = unsigned("align", 32), unsigned("num_extra_inhabitants", 32)
		tag, encoding          = enum("tag", Tags, 0xffff), enum("encoding", Encodings, 0xff)
		diFlags                = flags("flags", TypeFlags)
		innerScope             = scope.is(Required | NonNull | Always)
	)
	tagged := func(word string) Field {
		value, _ := Tags.Value(word)
		return tag.or(value)
	}
	exprBound := func(name string) Field { return Field{Name: name, Form: ExprBound} }

	return []Schema{
		{Name: "DIExpression"},
		{Name: "DIArgList"},
		{Name: "DIAssignID"},
		{Name: "DILocation", numbering: "scope inlinedAt", Fields: []Field{
			line.is(Always), column, innerScope, node("inlinedAt"), flag("isImplicitCode"),
			unsigned("atomGroup", 64), unsigned("atomRank", 8),
		}},
		{Name: "GenericDINode", numbering: "operands", Fields: []Field{
			tag.is(Required | Always), str("header"), {Name: "operands", Form: List},
		}},
		{Name: "DISubrange", numbering: "count lowerBound upperBound stride", Fields: []Field{
			bound("count"), bound("lowerBound"), bound("upperBound"), bound("stride"),
		}},
		{Name: "DIGenericSubrange", numbering: "count lowerBound upperBound stride", Fields: []Field{
			exprBound("count"), exprBound("lowerBound"), exprBound("upperBound"), exprBound("stride"),
		}},
		{Name: "DISubrangeType", numbering: "file scope size baseType lowerBound upperBound stride bias", Fields: []Field{
			name, scope, file, line, size("size"), align, diFlags, base,
			bound("lowerBound"), bound("upperBound"), bound("stride"), bound("bias"),
		}},
		{Name: "DIEnumerator", Fields: []Field{
			name.is(Required | Always), {Name: "value", Form: Wide, Traits: Required | Always}, flag("isUnsigned"),
		}},
		{Name: "DIBasicType", numbering: "size", Fields: []Field{
			tagged("DW_TAG_base_type"), name, size("size"), align, unsigned("dataSize", 32), encoding, inhabitants, diFlags,
		}},
		{Name: "DIFixedPointType", numbering: "size", Fields: []Field{
			tagged("DW_TAG_base_type"), name, size("size"), align, encoding, diFlags,
			enum("kind", FixedPointKinds, 2).is(Always), {Name: "factor", Form: Signed, Traits: Conditional},
			{Name: "numerator", Form: Wide, Traits: Conditional}, {Name: "denominator", Form: Wide, Traits: Conditional},
		}},
		{Name: "DIStringType", numbering: "size stringLength stringLengthExpression stringLocationExpression", Fields: []Field{
			tagged("DW_TAG_string_type"), name, node("stringLength"), node("stringLengthExpression"),
			node("stringLocationExpression"), size("size"), align, encoding,
		}},
		{Name: "DIDerivedType", numbering: "file scope size offset baseType extraData annotations", Fields: []Field{
			tag.is(Required | Always), name, scope, file, line, base.is(Required | Always), size("size"), align,
			size("offset"), diFlags, node("extraData"), unsigned("dwarfAddressSpace", 32).or(Absent), annotations,
			unsigned("ptrAuthKey", 3), flag("ptrAuthIsAddressDiscriminated").is(Conditional),
			unsigned("ptrAuthExtraDiscriminator", 16).is(Conditional), flag("ptrAuthIsaPointer").is(Conditional),
			flag("ptrAuthAuthenticatesNullValues").is(Conditional),
		}},
		{
			Name: "DICompositeType",
			numbering: "file scope size offset baseType elements vtableHolder templateParams discriminator " +
				"dataLocation associated allocated rank annotations specification bitStride",
			Fields: []Field{
				tag.is(Required | Always), name, scope, file, line, base, size("size"), align, size("offset"), inhabitants,
				diFlags, node("elements"), enum("runtimeLang", Languages, 0xffff), node("vtableHolder"), params,
				str("identifier"), node("discriminator"), node("dataLocation"), node("associated"), node("allocated"),
				bound("rank"), annotations, node("specification"),
				enum("enumKind", EnumKinds, math.MaxUint32).or(Absent), node("bitStride"),
			},
		},
		{Name: "DISubroutineType", numbering: "types", Fields: []Field{
			diFlags, enum("cc", CallingConventions, 0xff), node("types").is(Required | Always),
		}},
		{Name: "DIFile", Fields: []Field{
			str("filename").is(Required | Always), str("directory").is(Required | Always),
			enum("checksumkind", ChecksumKinds, 0), str("checksum").is(Conditional), str("source").is(KeepsEmpty),
		}},
		{Name: "DICompileUnit", numbering: "file enums retainedTypes globals imports macros", Fields: []Field{
			enum("language", Languages, 0xffff).is(Conditional), enum("sourceLanguageName", LanguageNames, math.MaxUint32),
			unsigned("sourceLanguageVersion", 32), file.is(Required | NonNull | Always), str("producer"),
			flag("isOptimized").is(Always), str("flags"), unsigned("runtimeVersion", 32).is(Always),
			str("splitDebugFilename"), enum("emissionKind", EmissionKinds, 3).is(Always), node("enums"),
			node("retainedTypes"), node("globals"), node("imports"), node("macros"), unsigned("dwoId", 64),
			flag("splitDebugInlining").or(1), flag("debugInfoForProfiling"), enum("nameTableKind", NameTableKinds, 3),
			flag("rangesBaseAddress"), str("sysroot"), str("sdk"),
		}},
		{
			Name:      "DISubprogram",
			numbering: "file scope type unit declaration retainedNodes containingType templateParams thrownTypes annotations",
			Fields: []Field{
				name, linkageName, scope.is(Always), file, line, typ, unsigned("scopeLine", 32), node("containingType"),
				unsigned("virtualIndex", 32).is(Conditional), {Name: "thisAdjustment", Form: Signed}, diFlags,
				flags("spFlags", SubprogramFlags).is(Always), node("unit"), params, node("declaration"),
				node("retainedNodes"), node("thrownTypes"), annotations, str("targetFuncName"), flag("keyInstructions"),
			},
		},
		{Name: "DILexicalBlock", numbering: "file scope", Fields: []Field{innerScope, file, line, column}},
		{Name: "DILexicalBlockFile", numbering: "file scope", Fields: []Field{
			innerScope, file, unsigned("discriminator", 32).is(Required | Always),
		}},
		{Name: "DINamespace", numbering: "scope", Fields: []Field{name, scope.is(Required | Always), flag("exportSymbols")}},
		{Name: "DICommonBlock", numbering: "scope declaration file", Fields: []Field{
			scope.is(Required | Always), node("declaration").is(Always), name, file, line,
		}},
		{Name: "DIMacro", Fields: []Field{
			enum("type", MacroKinds, 0xff).is(Required | Always), line, name.is(Required), str("value"),
		}},
		{Name: "DIMacroFile", numbering: "file nodes", Fields: []Field{
			enum("type", MacroKinds, 0xff).or(3), line, file.is(Required | Always), node("nodes"),
		}},
		{Name: "DIModule", numbering: "file scope", Fields: []Field{
			scope.is(Required | Always), name.is(Required), str("configMacros"), str("includePath"), str("apinotes"),
			file, line, flag("isDecl"),
		}},
		{Name: "DITemplateTypeParameter", numbering: "type", Fields: []Field{name, typ.is(Required | Always), flag("defaulted")}},
		{Name: "DITemplateValueParameter", numbering: "type value", Fields: []Field{
			tagged("DW_TAG_template_value_parameter"), name, typ, flag("defaulted"), node("value").is(Required | Always),
		}},
		{Name: "DIGlobalVariable", numbering: "scope file type declaration templateParams annotations", Fields: []Field{
			name.is(NonNull), linkageName, scope.is(Always), file, line, typ, flag("isLocal").is(Always),
			flag("isDefinition").is(Always).or(1), node("declaration"), params, align, annotations,
		}},
		{Name: "DILocalVariable", numbering: "scope file type annotations", Fields: []Field{
			name, unsigned("arg", 16), innerScope, file, line, typ, diFlags, align, annotations,
		}},
		{Name: "DILabel", numbering: "scope file", Fields: []Field{
			innerScope, name.is(Required), file.is(Required), line.is(Required), column, flag("isArtificial"),
			unsigned("coroSuspendIdx", 32).or(Absent),
		}},
		{Name: "DIGlobalVariableExpression", numbering: "var expr", Fields: []Field{
			node("var").is(Required), node("expr").is(Required),
		}},
		{Name: "DIObjCProperty", numbering: "file type", Fields: []Field{
			name, file, line, str("setter"), str("getter"), unsigned("attributes", 32), typ,
		}},
		{Name: "DIImportedEntity", numbering: "scope entity file elements", Fields: []Field{
			tag.is(Required | Always), name, scope.is(Required | Always), node("entity"), file, line, node("elements"),
		}},
	}
}

package debuginfo

import "github.com/heddle-ir/heddle/core/internal/spell"

// TypeFlags are the words of "flags:", with those of several bits first.
var TypeFlags = spell.Vocabulary{
	{"DIFlagPublic", 3}, {"DIFlagPrivate", 1}, {"DIFlagProtected", 2}, {"DIFlagVirtualInheritance", 0x30000},
	{"DIFlagSingleInheritance", 0x10000}, {"DIFlagMultipleInheritance", 0x20000},
	{"DIFlagIndirectVirtualBase", 0x24}, {"DIFlagZero", 0}, {"DIFlagFwdDecl", 4}, {"DIFlagAppleBlock", 8},
	{"DIFlagReservedBit4", 0x10}, {"DIFlagVirtual", 0x20}, {"DIFlagArtificial", 0x40}, {"DIFlagExplicit", 0x80},
	{"DIFlagPrototyped", 0x100}, {"DIFlagObjcClassComplete", 0x200}, {"DIFlagObjectPointer", 0x400},
	{"DIFlagVector", 0x800}, {"DIFlagStaticMember", 0x1000}, {"DIFlagLValueReference", 0x2000},
	{"DIFlagRValueReference", 0x4000}, {"DIFlagExportSymbols", 0x8000}, {"DIFlagIntroducedVirtual", 0x40000},
	{"DIFlagBitField", 0x80000}, {"DIFlagNoReturn", 0x100000}, {"DIFlagTypePassByValue", 0x400000},
	{"DIFlagTypePassByReference", 0x800000}, {"DIFlagEnumClass", 0x1000000}, {"DIFlagThunk", 0x2000000},
	{"DIFlagNonTrivial", 0x4000000}, {"DIFlagBigEndian", 0x8000000}, {"DIFlagLittleEndian", 0x10000000},
	{"DIFlagAllCallsDescribed", 0x20000000}, {"DIFlagNameIsSimplified", 0x40000000},
}

// SubprogramFlags are the words of "spFlags:".
var SubprogramFlags = spell.Vocabulary{
	{"DISPFlagZero", 0}, {"DISPFlagVirtual", 1}, {"DISPFlagPureVirtual", 2}, {"DISPFlagLocalToUnit", 4},
	{"DISPFlagDefinition", 8}, {"DISPFlagOptimized", 0x10}, {"DISPFlagPure", 0x20}, {"DISPFlagElemental", 0x40},
	{"DISPFlagRecursive", 0x80}, {"DISPFlagMainSubprogram", 0x100}, {"DISPFlagDeleted", 0x200},
	{"DISPFlagObjCDirect", 0x800},
}

// Virtuality is the bits of "spFlags:" that make a method virtual.
const Virtuality = 3

// EmissionKinds say how much debug information a unit has.
var EmissionKinds = spell.Vocabulary{
	{"NoDebug", 0}, {"FullDebug", 1}, {"LineTablesOnly", 2}, {"DebugDirectivesOnly", 3},
}

// NameTableKinds say which index of names a unit gets.
var NameTableKinds = spell.Vocabulary{
	{"Default", 0}, {"GNU", 1}, {"None", 2}, {"Apple", 3},
}

// ChecksumKinds are the hashes that a file may have.
var ChecksumKinds = spell.Vocabulary{
	{"CSK_MD5", 1}, {"CSK_SHA1", 2}, {"CSK_SHA256", 3},
}

// Rational is the kind of fixed-point type that has a numerator and a denominator.
const Rational = 2

// FixedPointKinds say how a fixed-point type is scaled.
var FixedPointKinds = spell.Vocabulary{
	{"Binary", 0}, {"Decimal", 1}, {"Rational", Rational},
}

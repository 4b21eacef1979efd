// Package dwarf has the numbers by which debug information describes C's types and variables.
package dwarf

// The tags of types.
const (
	TagArray           = 0x01
	TagClass           = 0x02
	TagEnumeration     = 0x04
	TagMember          = 0x0d
	TagPointer         = 0x0f
	TagReference       = 0x10
	TagStruct          = 0x13
	TagTypedef         = 0x16
	TagUnion           = 0x17
	TagConst           = 0x26
	TagVolatile        = 0x35
	TagRestrict        = 0x37
	TagRValueReference = 0x42
	TagAtomic          = 0x47
)

// The encodings of basic types.
const (
	Boolean      = 2
	ComplexFloat = 3
	Float        = 4
	Signed       = 5
	SignedChar   = 6
	Unsigned     = 7
	UnsignedChar = 8
)

// LLVM's flags.
const (
	// FlagArtificial marks what the compiler has declared.
	FlagArtificial = 1 << 6
	FlagStatic     = 1 << 12
	FlagBitField   = 1 << 19
)

// The operations that lead from an address to a variable.
const (
	OpDeref      = 0x06
	OpPlusUConst = 0x23
)

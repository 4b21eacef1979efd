package bytecode

// A CharacterClass is a function such as isalpha, in the C locale.
type CharacterClass struct {
	Name string
	// Ranges has the first and the last member of each.
	Ranges string
	// Bit is the result for a member. It is glibc's, and not 1.
	Bit uint64
}

// CharacterClasses has them for the library and for compiled code. Their builtins are in this order, from FirstClass.
var CharacterClasses = [...]CharacterClass{
	{Name: "isblank", Ranges: "\t\t  ", Bit: 1 << 0},
	{Name: "iscntrl", Ranges: "\x00\x1f\x7f\x7f", Bit: 1 << 1},
	{Name: "ispunct", Ranges: "!/:@[`{~", Bit: 1 << 2},
	{Name: "isalnum", Ranges: "09AZaz", Bit: 1 << 3},
	{Name: "isupper", Ranges: "AZ", Bit: 1 << 8},
	{Name: "islower", Ranges: "az", Bit: 1 << 9},
	{Name: "isalpha", Ranges: "AZaz", Bit: 1 << 10},
	{Name: "isdigit", Ranges: "09", Bit: 1 << 11},
	{Name: "isxdigit", Ranges: "09AFaf", Bit: 1 << 12},
	{Name: "isspace", Ranges: "\t\r  ", Bit: 1 << 13},
	{Name: "isprint", Ranges: " ~", Bit: 1 << 14},
	{Name: "isgraph", Ranges: "!~", Bit: 1 << 15},
}

// Of returns the function's result. That is 0 for EOF, and for everything else that is not ASCII.
func (class CharacterClass) Of(c int) uint64 {
	for i := 0; i < len(class.Ranges); i += 2 {
		if int(class.Ranges[i]) <= c && c <= int(class.Ranges[i+1]) {
			return class.Bit
		}
	}
	return 0
}

package mangle

// builtins are the types that have a code of their own, and are never substituted.
var builtins = map[string]string{
	"v": "void", "b": "bool", "c": "char", "a": "signed char", "h": "unsigned char",
	"s": "short", "t": "unsigned short", "i": "int", "j": "unsigned int", "l": "long", "m": "unsigned long",
	"x": "long long", "y": "unsigned long long", "n": "__int128", "o": "unsigned __int128",
	"Dh": "half", "f": "float", "d": "double", "e": "long double", "g": "__float128",
	"w": "wchar_t", "Du": "char8_t", "Ds": "char16_t", "Di": "char32_t",
	"Dn": "std::nullptr_t", "Da": "auto", "z": "...",
}

// standardNames are the substitutions that every name starts with.
var standardNames = map[string]string{
	"Sa": "std::allocator", "Sb": "std::basic_string", "Ss": "std::string",
	"Si": "std::istream", "So": "std::ostream", "Sd": "std::iostream",
}

// typeData are the symbols that a compiler makes for a type.
var typeData = map[string]string{
	"TV": "vtable for ", "TT": "VTT for ", "TI": "typeinfo for ", "TS": "typeinfo name for ",
}

// operators has what follows the word "operator".
var operators = map[string]string{
	"nw": " new", "na": " new[]", "dl": " delete", "da": " delete[]", "ps": "+", "ng": "-", "ad": "&", "de": "*",
	"co": "~", "pl": "+", "mi": "-", "ml": "*", "dv": "/", "rm": "%", "an": "&", "or": "|", "eo": "^", "aS": "=",
	"pL": "+=", "mI": "-=", "mL": "*=", "dV": "/=", "rM": "%=", "aN": "&=", "oR": "|=", "eO": "^=", "ls": "<<",
	"rs": ">>", "lS": "<<=", "rS": ">>=", "eq": "==", "ne": "!=", "lt": "<", "gt": ">", "le": "<=", "ge": ">=",
	"ss": "<=>", "nt": "!", "aa": "&&", "oo": "||", "pp": "++", "mm": "--", "cm": ",", "pm": "->*", "pt": "->",
	"cl": "()", "ix": "[]",
}

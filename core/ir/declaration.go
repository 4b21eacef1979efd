package ir

import "github.com/heddle-ir/heddle/core/diag"

// A Declaration is what a front end knows of a variable, and IR without debug information does not say.
// Like a source range, it is not printed, and no pass has to look at it.
type Declaration struct {
	Name string
	// Type is a type of debug information, such as a DIBasicType.
	Type *MDNode
	// Scope is the source of the block that a local variable belongs to.
	Scope diag.Range
}

// DeclarationAt returns the variable that a value is the address of, or nil.
func DeclarationAt(address Value) *Declaration {
	switch v := address.(type) {
	case *Instr:
		return v.Declared
	case *Param:
		return v.Declared
	case *Variable:
		return v.Declared
	}
	return nil
}

// Declare makes an instruction, a parameter or a global variable the address of a variable.
func Declare(address Value, variable *Declaration) {
	switch v := address.(type) {
	case *Instr:
		v.Declared = variable
	case *Param:
		v.Declared = variable
	case *Variable:
		v.Declared = variable
	}
}

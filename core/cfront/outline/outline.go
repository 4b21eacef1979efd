// Package outline shows a C file as a tool that edits it must see it: where each statement stands in the text, what
// it does with which variable, and what each directive says. cfront.Outline makes one.
//
// An outline is much coarser than the syntax tree. It has no expressions, only the [Use]s and [Call]s in them.
// outline.go has the types, and tree.go and program.go the ways to get around in them. build.go makes statements,
// use.go finds uses, update.go tells which of those are updates, extreme.go which keep a maximum or a minimum, and
// euclid.go which a greatest common divisor.
package outline

import "github.com/heddle-ir/heddle/core/diag"

// A Unit is a file. What it includes is left out, but for the variables that it uses.
type Unit struct {
	File      *diag.File
	Functions []*Function
	// Macros are the uses of macros, with their arguments.
	Macros []diag.Range
	// IsOpenCL says that its functions are kernels, or what those call.
	IsOpenCL bool
}

// A Function is the definition of one.
type Function struct {
	Name string
	// At is its name in the definition.
	At     diag.Range
	Params []*Variable
	Body   *Stmt
	Unit   *Unit
}

// A Kind is a sort of statement.
type Kind uint8

// The kinds.
const (
	Expression Kind = iota
	Declaration
	Block
	If
	Switch
	For
	While
	Do
	Return
	Break
	Continue
	Goto
	// Label is also a case.
	Label
	Directive
)

// A Stmt is a statement.
type Stmt struct {
	Kind Kind
	// Range is all of it, with its semicolon. That of a directive goes on to the end of its body.
	Range    diag.Range
	Function *Function
	// Parent is nil for the body of a function.
	Parent *Stmt
	// Children are the statements of a block, the branches of an if, or the one body of anything else.
	Children []*Stmt

	// These are of its own expressions, and not of its children's. Uses are in an order in which they may happen.
	Uses     []*Use
	Calls    []*Call
	Atomics  []Atomic
	Declares []*Variable

	// Condition is that of an if or a loop.
	Condition diag.Range
	// Counting is set for a for loop that has a counter, Contest for an if that is one, and Pragma for a directive.
	Counting *Counting
	Contest  *Contest
	Pragma   *Pragma
}

// A Counting is how a for loop starts by setting one variable.
type Counting struct {
	Counter *Variable
	// First is what the counter starts from.
	First Value
	// Bound is n if the condition is "counter < n" or, if it IsInclusive, "counter <= n".
	Bound       Value
	IsInclusive bool
	// Step is what each iteration adds to the counter, or 0 if that is not a constant.
	Step int64
}

// A Contest is an if that keeps the best value so far, and more besides: if (a[i] > best) { best = a[i]; at = i; }
type Contest struct {
	Best *Variable
	// Operator is "max" or "min". If the test IsStrict, the first of equal values wins, and otherwise the last.
	Operator string
	IsStrict bool
	// IsExact says that Best can hold every value that it is compared with.
	IsExact bool
}

// A Pragma is an OpenMP directive.
type Pragma struct {
	// Name is as in "parallel for", and CriticalName what follows "critical" in parentheses.
	Name, CriticalName string
	// Line is from the '#' to the last clause, without any comment after that.
	Line    diag.Range
	Clauses []Clause
	// Private has the variables of which the body has copies, whether a clause or a rule says so.
	Private []*Variable
}

// A Clause is one clause of a directive.
type Clause struct {
	Name  string
	Range diag.Range
	Items []Item
}

// An Item is a member of a clause's list.
type Item struct {
	// Variable is what it starts with, or nil.
	Variable *Variable
	Range    diag.Range
}

// A Variable is one, however often it is declared.
type Variable struct {
	Name string
	// At is its name in its definition.
	At   diag.Range
	Type Type
	// Declaration is nil for a parameter and for a variable of file scope, of which only the latter IsStatic.
	Declaration             *Stmt
	IsStatic, IsThreadLocal bool
	// Initial is what it starts with.
	Initial Value
	// Uses are all that the unit's functions have, in the order of the text.
	Uses []*Use
}

// A Class is a sort of type.
type Class uint8

// The classes.
const (
	Other Class = iota
	Integer
	Floating
	Pointer
	Array
	Record
)

// A Type is what an edit must know of one.
type Type struct {
	Class Class
	// Name is as C spells it.
	Name string
	// Size is in bytes. It is 0 if it is not a constant.
	Size     int64
	IsAtomic bool
	// IsLocal and IsGlobal say that it is in that address space of OpenCL's.
	IsLocal, IsGlobal bool
}

// A Value is an expression whose value is stored or passed.
type Value struct {
	// Range is nowhere if there is no such expression.
	Range diag.Range
	// IsConstant says that the compiler knows the value. If it IsInteger too, it is Number.
	IsConstant, IsInteger bool
	Number                int64
}

// A Use is an access to a variable, to a part of it, or to what it points to.
type Use struct {
	Variable *Variable
	Stmt     *Stmt
	// Range is all of what is accessed, as in "p->rows[i]", and Name the variable in that.
	Range, Name diag.Range
	Type        Type
	// Reads and Writes say what happens to it. If it Escapes, its address is taken, and anything may.
	Reads, Writes, Escapes bool
	// IsWhole says that it is the variable itself, and IsIndirect that it is reached through a pointer.
	IsWhole, IsIndirect bool
	// IsConditional says that its statement may run without it.
	IsConditional bool
	// Subscripts are from the left.
	Subscripts []Subscript

	// Stored is the right side of an assignment. For ++ and -- it is a constant 1 without a range.
	Stored Value
	// Operator is set if the use is part of an update, a statement that only combines a value into it. It is then
	// that of a reduction clause, with "+" for a difference. The update IsSimple if "omp atomic" can have it.
	Operator string
	IsSimple bool
	// Term says how a value that is read goes into the one that its statement assigns or declares. It is "=" if it is
	// all of that, an Operator if it is one operand of a chain of those, and as in "+ % m" if the remainder of such a
	// chain is taken. It is "gcd" for an argument of Euclid's algorithm, and otherwise "".
	Term string
	// Narrows is set for a store that would keep a maximum or a minimum, but for being too narrow for the values that
	// it is given. It is the name of their type.
	Narrows string
	// Step is the constant that a write adds, even within a larger expression, or 0.
	Step int64
	// Numbers describes all that uses like it can reach. It is nil unless those are plain numbers with addresses.
	Numbers *Numbers
}

// A Subscript is an index in brackets. A "*" or "->" counts as the constant 0, without a range.
type Subscript struct {
	Value
	// If Variable is not nil, the index is that plus Offset.
	Variable *Variable
	Offset   int64
}

// Numbers are the elements of an array, or one member of each, or a number by itself.
type Numbers struct {
	// Holder is an expression without subscripts, such as "grid->cells". The numbers are in that, or else
	// so many Pointers lead from it to them.
	Holder   string
	Pointers int
	// Each Stride bytes have one number, of Size bytes at Offset.
	Stride, Offset, Size int64
	IsFloating           bool
}

// A Call is one of a function by its name.
type Call struct {
	Name  string
	Range diag.Range
	Args  []Value
	Stmt  *Stmt
	// Type is that of its result.
	Type Type
	// IsConditional says that its statement may run without it.
	IsConditional bool
}

// An Atomic is one of C's atomic operations.
type Atomic struct {
	Range diag.Range
	// Reads and Writes are both false for a fence.
	Reads, Writes bool
	// Order is its memory order, as the constant that C gives it.
	Order Value
}

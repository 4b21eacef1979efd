package ir

import "iter"

// A Value is anything that can be an operand: an *[Instr], a *[Param], a
// *[Block], a [Constant], an *[InlineAsm] or a [MetadataArg].
type Value interface {
	Type() *Type
	// Uses yields the operands that hold the value, newest first. The loop may
	// change the use that it was just given, but no other.
	Uses() iter.Seq[*Use]
	// HasUses reports whether Uses yields anything.
	HasUses() bool

	useList() *tracked
}

// A User has operands: an *[Instr], a [Global] or a compound constant.
type User interface {
	Value
	NumOperands() int
	Operand(i int) Value
	SetOperand(i int, v Value)
	// Operands yields each operand with its index, skipping absent ones.
	Operands() iter.Seq2[int, Value]

	operandList() *operands
}

// A Use is one operand of one user. The uses of a value are linked in a list, as in LLVM, so that changing an
// operand takes constant time.
type Use struct {
	value Value
	owner *operands // nil in an MDValue
	next  *Use
	prev  **Use // the pointer to this use; nil while it is in no list
}

// Value returns what the operand holds.
func (u *Use) Value() Value { return u.value }

// User returns whose operand this is.
func (u *Use) User() User { return u.owner.user }

// Instr returns the user if it is an instruction, and otherwise nil.
func (u *Use) Instr() *Instr {
	instr, _ := u.owner.user.(*Instr)
	return instr
}

// Set makes the operand hold v, which may be nil.
func (u *Use) Set(v Value) {
	u.unlink()
	u.value = v
	isAsleep := u.owner != nil && u.owner.user == nil
	if !isAsleep {
		u.link()
	}
}

// link puts u at the head of its value's list, if that has one.
func (u *Use) link() {
	if u.value == nil {
		return
	}
	list := u.value.useList()
	if list == nil {
		return
	}
	wasUnused := list.isEmpty()
	head := &list.first
	if u.owner == nil {
		head = &list.firstInMetadata
	}
	u.next = *head
	u.prev = head
	*head = u
	if u.next != nil {
		u.next.prev = &u.next
	}
	if !wasUnused {
		return
	}
	if c, ok := asCompound(u.value); ok {
		c.operandList().wake(c)
	}
}

// unlink takes u out of its list, if it is in one.
func (u *Use) unlink() {
	if u.prev == nil {
		return
	}
	*u.prev = u.next
	if u.next != nil {
		u.next.prev = u.prev
	} else if c, ok := asCompound(u.value); ok && c.useList().isEmpty() {
		c.operandList().sleep()
	}
	u.next, u.prev = nil, nil
}

// moveTo puts a use at a new address, keeping its place in its list.
func (u *Use) moveTo(to *Use) {
	*to = *u
	*u = Use{}
	if to.prev != nil {
		*to.prev = to
	}
	if to.next != nil {
		to.next.prev = &to.next
	}
}

// ReplaceAllUses makes every operand and all metadata that hold old hold
// replacement instead, like LLVM's replaceAllUsesWith. It does nothing if old is a literal.
func ReplaceAllUses(old, replacement Value) {
	list := old.useList()
	if list == nil || old == replacement {
		return
	}
	for list.first != nil {
		list.first.Set(replacement)
	}
	for list.firstInMetadata != nil {
		list.firstInMetadata.Set(replacement)
	}
}

// tracked is the part of a value that has an identity, and so a use-list.
type tracked struct {
	typ *Type
	// Operands and metadata have a list each, so that debug information does not slow a search for operands.
	first, firstInMetadata *Use
}

func (v *tracked) isEmpty() bool { return v.first == nil && v.firstInMetadata == nil }

// Type returns the value's type.
func (v *tracked) Type() *Type { return v.typ }

// Uses yields the operands that hold the value, newest first.
func (v *tracked) Uses() iter.Seq[*Use] {
	return func(yield func(*Use) bool) {
		if v == nil { // the list of a literal
			return
		}
		for u := v.first; u != nil; {
			next := u.next
			if !yield(u) {
				return
			}
			u = next
		}
	}
}

// HasUses reports whether any operand holds the value.
func (v *tracked) HasUses() bool { return v.first != nil }

func (v *tracked) useList() *tracked { return v }

// literal is the part of a value that is nothing but its content.
type literal struct{ typ *Type }

// Type returns the value's type.
func (v literal) Type() *Type { return v.typ }

// Uses yields nothing, since a literal has no identity.
func (literal) Uses() iter.Seq[*Use] { return func(func(*Use) bool) {} }

// HasUses is false, since a literal has no identity.
func (literal) HasUses() bool { return false }

func (literal) useList() *tracked { return nil }

// local is the part of a value that lives in one function.
type local struct {
	tracked
	name string
}

// Name returns the name without its "%", or "" for a numbered value.
func (v *local) Name() string { return v.name }

// SetName changes the name. It need not be unique.
func (v *local) SetName(name string) { v.name = name }

// An InlineAsm is the callee of a call that stands for assembly code.
type InlineAsm struct {
	tracked
	FuncType          *Type
	Code, Constraints string

	SideEffect, AlignStack, IntelDialect, CanUnwind bool
}

// NewInlineAsm returns assembly code that is called like a function of a type.
func NewInlineAsm(funcType *Type, code, constraints string) *InlineAsm {
	return &InlineAsm{tracked: tracked{typ: Ptr}, FuncType: funcType, Code: code, Constraints: constraints}
}

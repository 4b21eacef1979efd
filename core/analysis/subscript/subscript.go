// Package subscript says which indices a run of C checks against the length of their array.
//
// In C, an index must stay within its own array, even if that is one row of a matrix or one member of a struct. IR has
// no such rule, and memory knows only whole objects. So the simulator reads the length from the type of a verbatim
// getelementptr, and a pass that changes such an address must neither lose that check nor make one.
package subscript

import "github.com/heddle-ir/heddle/core/ir"

// IsChecked reports whether i is a getelementptr whose last index is checked.
func IsChecked(i *ir.Instr) bool { return i.Verbatim && indexesInnerArray(i) && isAccessed(i) }

// IsBehind reports whether an address is that of an element whose index is checked, or of a part of one.
func IsBehind(address ir.Value) bool {
	gep := ir.MadeBy(address, ir.OpGetElementPtr)
	if gep == nil {
		return false
	}
	element := ir.MadeBy(gep.Operand(0), ir.OpGetElementPtr)
	return IsChecked(gep) || element != nil && IsChecked(element)
}

// SelectsElement reports whether i is the address of an element in the array that its pointer points to.
func SelectsElement(i *ir.Instr) bool {
	return i.Op == ir.OpGetElementPtr && i.Type().IsPointer() && i.ElemType.Kind() == ir.ArrayKind &&
		i.NumOperands() == 3 && ir.IsZero(i.Operand(1))
}

// DropLength makes an address for which [SelectsElement] holds count plain elements, so that it has no check:
//
//	getelementptr [8 x i32], ptr %row, i64 0, i64 %j  =>  getelementptr i32, ptr %row, i64 %j
func DropLength(gep *ir.Instr) {
	gep.ElemType = gep.ElemType.Elem()
	gep.RemoveOperands(1, 2)
}

// KeepUnchecked is for a pass that is about to replace the address of a member. If that is the last of its struct,
// its indices have no check, and would get one once nothing shows that any more.
func KeepUnchecked(member *ir.Instr) {
	if !selectsLastMember(member) {
		return
	}
	var elements []*ir.Instr
	for use := range member.Uses() {
		if element := use.Instr(); element.Verbatim && SelectsElement(element) {
			elements = append(elements, element)
		}
	}
	for _, element := range elements {
		DropLength(element)
	}
}

// indexesInnerArray reports whether a getelementptr selects from an array that may be only a part of its object.
func indexesInnerArray(gep *ir.Instr) bool {
	if !SelectsElement(gep) || gep.ElemType.Len() == 0 {
		return false
	}
	// Any other base is a whole variable, or one that a region shares.
	base, ok := gep.Operand(0).(*ir.Instr)
	return ok && base.Op != ir.OpAlloca && !selectsLastMember(base)
}

// selectsLastMember reports whether a pointer is to the end of a struct, for
// which programs allocate more than its type says.
func selectsLastMember(pointer *ir.Instr) bool {
	if pointer.Op != ir.OpGetElementPtr || pointer.ElemType.Kind() != ir.StructKind || pointer.NumOperands() != 3 {
		return false
	}
	local, isInstr := pointer.Operand(0).(*ir.Instr)
	if isInstr && local.Op == ir.OpAlloca && local.ElemType == pointer.ElemType {
		return false // A variable has no more.
	}
	return pointer.Operand(2).(ir.ConstInt).Uint64()+1 == pointer.ElemType.Len()
}

// isAccessed reports whether an element, or a member of it, is loaded or stored.
// To take the address just past an array is no fault.
func isAccessed(element *ir.Instr) bool {
	for use := range element.Uses() {
		user := use.Instr()
		isMember := user.Op == ir.OpGetElementPtr && user.ElemType.Kind() == ir.StructKind && ir.IsZero(user.Operand(1))
		if user.Address() == ir.Value(element) || isMember && isAccessed(user) {
			return true
		}
	}
	return false
}

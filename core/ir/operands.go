package ir

import (
	"iter"
	"unsafe"
)

// operands is the part of a user that holds its uses.
type operands struct {
	// user is nil while it is a compound constant that nothing uses. Its
	// operands are then in no use-list.
	user User
	uses []Use
}

func (o *operands) init(user User, values ...Value) {
	o.user = user
	o.add(values...)
}

// NumOperands returns how many operands there are.
func (o *operands) NumOperands() int { return len(o.uses) }

// Operand returns operand i.
func (o *operands) Operand(i int) Value { return o.uses[i].value }

// SetOperand changes operand i.
func (o *operands) SetOperand(i int, v Value) { o.uses[i].Set(v) }

// Operands yields each operand with its index, skipping absent ones.
func (o *operands) Operands() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := range o.uses {
			if v := o.uses[i].value; v != nil && !yield(i, v) {
				return
			}
		}
	}
}

// Index returns which operand of its user this is.
func (u *Use) Index() int {
	distance := uintptr(unsafe.Pointer(u)) - uintptr(unsafe.Pointer(&u.owner.uses[0]))
	return int(distance / unsafe.Sizeof(*u))
}

func (o *operands) operandList() *operands { return o }

func (o *operands) values(from, to int) []Value {
	values := make([]Value, to-from)
	for i := range values {
		values[i] = o.uses[from+i].value
	}
	return values
}

func (o *operands) add(values ...Value) {
	if needed := len(o.uses) + len(values); needed > cap(o.uses) {
		grown := make([]Use, len(o.uses), max(needed, 2*cap(o.uses)))
		for i := range o.uses {
			o.uses[i].moveTo(&grown[i])
		}
		o.uses = grown
	}
	for _, v := range values {
		o.uses = append(o.uses, Use{owner: o})
		o.uses[len(o.uses)-1].Set(v)
	}
}

// remove deletes the operands from one index up to another.
func (o *operands) remove(from, to int) {
	for i := from; i < to; i++ {
		o.uses[i].Set(nil)
	}
	for i := to; i < len(o.uses) && from < to; i++ {
		o.uses[i].moveTo(&o.uses[i-(to-from)])
	}
	o.uses = o.uses[:len(o.uses)-(to-from)]
}

// drop leaves every operand absent.
func (o *operands) drop() {
	for i := range o.uses {
		o.uses[i].Set(nil)
	}
}

func (o *operands) wake(user User) {
	o.user = user
	for i := range o.uses {
		o.uses[i].link()
	}
}

func (o *operands) sleep() {
	o.user = nil
	for i := range o.uses {
		o.uses[i].unlink()
	}
}

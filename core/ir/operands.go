package ir

import (
	"iter"
	"unsafe"
)

// operands is the part of a user that holds its uses. They lie side by side in one slice and are linked into
// use-lists by address, so a use is only ever moved by [Use.moveTo].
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
	// A use keeps no index, to stay small; its address tells.
	distance := uintptr(unsafe.Pointer(u)) - uintptr(unsafe.Pointer(&u.owner.uses[0]))
	return int(distance / unsafe.Sizeof(*u))
}

func (o *operands) operandList() *operands { return o }

// values returns a new slice of the operands from one index up to another.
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
	count := to - from
	if count == 0 {
		return
	}
	for i := from; i < to; i++ {
		o.uses[i].Set(nil)
	}
	for i := to; i < len(o.uses); i++ {
		o.uses[i].moveTo(&o.uses[i-count])
	}
	o.uses = o.uses[:len(o.uses)-count]
}

// drop leaves every operand absent.
func (o *operands) drop() {
	for i := range o.uses {
		o.uses[i].Set(nil)
	}
}

// wake makes a compound constant a user of its operands, when it gets its first use. Constants have no owner
// that could free them, so this is what keeps the dead ones out of use-lists.
func (o *operands) wake(user User) {
	o.user = user
	for i := range o.uses {
		o.uses[i].link()
	}
}

// sleep undoes wake, when the constant loses its last use.
func (o *operands) sleep() {
	o.user = nil
	for i := range o.uses {
		o.uses[i].unlink()
	}
}

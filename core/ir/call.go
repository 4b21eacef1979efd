package ir

import "iter"

// CallInfo is what a call, invoke or callbr has besides its operands. Those are the callee, the arguments, the
// inputs of each bundle, and last any blocks that it goes on to.
type CallInfo struct {
	Conv    CallConv
	Tail    TailKind
	Attrs   AttrList
	Bundles []Bundle
	// IndirectTargets counts the targets of a callbr, besides its fallthrough.
	IndirectTargets int
}

// A Bundle names a run of a call's operands, after its arguments.
type Bundle struct {
	Tag    string
	Inputs int
}

// Callee returns what a call calls.
func (i *Instr) Callee() Value { return i.Operand(0) }

// CalledFunc returns the function that i calls directly and with its own
// type. It returns nil for any other call, and if i is no call.
func (i *Instr) CalledFunc() *Function {
	if i.Call == nil {
		return nil
	}
	if f, ok := i.Callee().(*Function); ok && f.ValueType == i.ElemType {
		return f
	}
	return nil
}

// NumArgs returns how many arguments a call has.
func (i *Instr) NumArgs() int {
	n := len(i.uses) - 1 - i.trailingTargets()
	for _, bundle := range i.Call.Bundles {
		n -= bundle.Inputs
	}
	return n
}

// Arg returns argument n of a call, which is operand n+1.
func (i *Instr) Arg(n int) Value { return i.Operand(n + 1) }

// Args returns a new slice of a call's arguments.
func (i *Instr) Args() []Value { return i.values(1, 1+i.NumArgs()) }

// Bundles yields the tag and the inputs of each operand bundle of a call.
func (i *Instr) Bundles() iter.Seq2[string, []Value] {
	return func(yield func(string, []Value) bool) {
		from := 1 + i.NumArgs()
		for _, bundle := range i.Call.Bundles {
			if !yield(bundle.Tag, i.values(from, from+bundle.Inputs)) {
				return
			}
			from += bundle.Inputs
		}
	}
}

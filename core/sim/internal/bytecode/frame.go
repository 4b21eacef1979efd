package bytecode

import (
	"encoding/binary"

	"github.com/heddle-ir/heddle/core/ir"
)

// A Frame is a call in progress, as reports and the debugger see it.
type Frame struct {
	Function  *Function
	Site      uint32
	Registers []uint64
}

// Home returns the first register of one of a function's instructions or parameters.
func (f *Function) Home(v ir.Value) (home Reg, ok bool) {
	switch v := v.(type) {
	case *ir.Instr:
		if f != nil && v.Func() == f.Source {
			return f.Homes[v.ID()], true
		}
	case *ir.Param:
		if f != nil && v.Func() == f.Source {
			return f.Homes[v.Index()], true
		}
	}
	return 0, false
}

// Contents returns the bytes of an alloca that lives in registers, as memory would have them, or else nil.
func (f Frame) Contents(alloca *ir.Instr) (data []byte) {
	for i, word := range f.Function.Variables[alloca] {
		padding := make([]byte, int(word.Offset)-len(data))
		bytes := binary.LittleEndian.AppendUint64(nil, f.variableWord(alloca, i))
		data = append(data, padding...)
		data = append(data, bytes[:word.Size()]...)
	}
	return data
}

// variableWord returns one of the words of an alloca that lives in registers.
func (f Frame) variableWord(alloca *ir.Instr, i int) uint64 {
	return f.Registers[int(f.Function.Homes[alloca.ID()])+i]
}

// Value returns the first word of what an instruction or a parameter last
// computed. That of an alloca in a register is the variable's value.
func (f Frame) Value(v ir.Value) (word uint64, ok bool) {
	if home, ok := f.Function.Home(v); ok {
		return f.Registers[home], true
	}
	switch v := v.(type) {
	case ir.ConstInt:
		return v.Uint64(), true
	case ir.ConstFloat:
		low, _ := v.Bits()
		return low, true
	}
	return 0, false
}

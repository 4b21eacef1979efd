package bytecode

import (
	"bytes"
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// Unset is what a register holds until it is first written, once MarkUnset has been called.
// It is no address, and no value of fewer than 64 bits.
const Unset = 0xfff7_a3c5_9d1b_6e84

// Excused is the Written flag of a variable that still has no value, but may be read without more ado.
const Excused = 2

// MarkUnset makes the registers of each new frame start as Unset, where they would have what an earlier
// frame left. That slows calls down and changes nothing else. It must come before any execution.
func (p *Program) MarkUnset() {
	for i := range p.Functions {
		f := &p.Functions[i]
		if f.Source != nil {
			others := int(f.Registers-f.Params) - len(f.Constants)
			f.Constants = append(slices.Repeat([]uint64{Unset}, others), f.Constants...)
		}
	}
}

// Absent returns, for the Contents of an alloca, a mask of the bits that have no value.
func (f Frame) Absent(alloca *ir.Instr) []byte {
	mask := bytes.Repeat([]byte{0xff}, len(f.Contents(alloca)))
	if flag, hasFlag := f.Function.Written[alloca]; hasFlag && f.Registers[flag] != 1 {
		return mask
	}
	for i, word := range f.Function.Variables[alloca] {
		if f.variableWord(alloca, i) != Unset {
			clear(mask[word.Offset:][:word.Size()])
		}
	}
	return mask
}

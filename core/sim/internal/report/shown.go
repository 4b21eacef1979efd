package report

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// Shown returns the registers that a finding or a limit could read at an instruction
// of a function, though the program may have no more use for them.
func Shown(f *bytecode.Function) func(*ir.Instr) []bytecode.Reg {
	// A limit shows both sides of the test of each loop around.
	tested := map[*ir.Block][]bytecode.Reg{}
	for _, loop := range allLoops(f.Source) {
		if test := exitTest(loop); test != nil {
			for _, block := range loop.Blocks {
				tested[block] = append(tested[block], homes(f, test.Operand(0), test.Operand(1))...)
			}
		}
	}
	return func(instr *ir.Instr) []bytecode.Reg {
		if instr.Address() == nil {
			return tested[instr.Block()]
		}
		// A finding counts the elements of allocated memory from the pointer that the access goes through.
		base, _ := source.Base(instr.Address())
		return append(homes(f, base), tested[instr.Block()]...)
	}
}

// homes returns the registers of those of some values that have one.
func homes(f *bytecode.Function, values ...ir.Value) (registers []bytecode.Reg) {
	for _, v := range values {
		if home, ok := f.Home(v); ok {
			registers = append(registers, home)
		}
	}
	return registers
}

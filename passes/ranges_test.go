package passes

import (
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
)

// withoutRange returns an instruction of a module that has no place in the source, or nil. Nothing can go wrong at a
// phi or a jump, so those need none.
func withoutRange(m *ir.Module) *ir.Instr {
	for _, f := range m.Funcs {
		for i := range f.Instrs() {
			isJump := i.Op == ir.OpBr && i.NumOperands() == 1
			if !i.Range.IsValid() && i.Op != ir.OpPhi && !isJump {
				return i
			}
		}
	}
	return nil
}

// A finding in optimised code must still point at the source.
func TestPassesKeepSourceRanges(t *testing.T) {
	pipeline := parse(t, "drop-optnone,default<O2>")
	eachInput(t, func(t *testing.T, m *ir.Module) {
		if withoutRange(m) != nil {
			return
		}
		pipeline.Run(m, Options{})
		if i := withoutRange(m); i != nil {
			t.Errorf("a %s in @%s has no range", i.Op, i.Func().Name())
		}
	})
}

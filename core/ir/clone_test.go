package ir_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/verify"
)

// eachModule runs a test on the inputs of the printer, which have every construct, and on those of the passes.
func eachModule(t *testing.T, test func(*testing.T, *ir.Module)) {
	for _, pattern := range []string{"../asm/testdata/print/*.ll", "../../passes/*/testdata/*.ll"} {
		coretest.EachFile(t, pattern, func(t *testing.T, path, text string) {
			m, problems := asm.Parse(diag.NewFile(path, text))
			if err := problems.Err(); err != nil {
				t.Fatal(err)
			}
			m.MarkVerbatim()
			test(t, m)
		})
	}
}

func TestCloneOutlivesItsOriginal(t *testing.T) {
	eachModule(t, func(t *testing.T, m *ir.Module) {
		want := asm.List(m, asm.ListOptions{})
		clone := ir.Clone(m)
		coretest.Equal(t, "the original", asm.Print(m), want.Text)

		wreck(m)
		got := asm.List(clone, asm.ListOptions{})
		coretest.Equal(t, "the clone", got.Text, want.Text)
		if !slices.EqualFunc(got.Lines, want.Lines, func(a, b asm.Origin) bool { return a.Range == b.Range }) {
			t.Error("the clone has other source ranges")
		}
		for _, f := range clone.Funcs {
			for i := range f.Instrs() {
				if !i.Verbatim {
					t.Fatalf("a %s in @%s is no longer verbatim", i.Op, f.Name())
				}
			}
		}
	})
}

// wreck changes all that a module can reach, types aside.
func wreck(m *ir.Module) {
	var nodes []*ir.MDNode
	m.MapMetadata(func(n *ir.MDNode) *ir.MDNode {
		nodes = append(nodes, n)
		return n
	})
	for ; len(nodes) > 0; nodes = nodes[1:] {
		for _, operand := range nodes[0].Operands {
			if child, isNode := operand.(*ir.MDNode); isNode {
				nodes = append(nodes, child)
			}
		}
		clear(nodes[0].Operands)
	}
	for g := range m.Globals() {
		if comdat := g.Sym().Comdat; comdat != nil {
			comdat.Name = "wrecked"
		}
	}
	m.Erase(func(ir.Global) bool { return true })
}

func TestClonedFunctionMayStandBesideItsOriginal(t *testing.T) {
	eachModule(t, func(t *testing.T, m *ir.Module) {
		if err := verify.Module(m).Err(); err != nil {
			t.Fatal(err)
		}
		before := asm.Print(m)
		clones := map[ir.Global]bool{}
		for _, f := range slices.Clone(m.Funcs) {
			if f.IsDeclaration() {
				continue
			}
			clone := ir.CloneFunction(f)
			m.Add(clone)
			clones[clone] = true
			coretest.Equal(t, "the body of the clone", spellBody(clone), spellBody(f))
		}
		coretest.Equal(t, "the problems", verify.Module(m).String(), "")
		m.Erase(func(g ir.Global) bool { return clones[g] })
		coretest.Equal(t, "the module without the clones", asm.Print(m), before)
	})
}

func spellBody(f *ir.Function) string {
	speller := asm.NewSpeller(f.Module())
	var body strings.Builder
	for i := range f.Instrs() {
		body.WriteString(speller.Instr(i) + "\n")
	}
	return strings.ReplaceAll(body.String(), "blockaddress("+speller.Value(f)+",", "blockaddress(itself,")
}

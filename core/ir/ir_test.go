package ir_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

func Example() {
	var m ir.Module
	f := m.NewFunction("square", ir.FuncType(ir.I32, ir.I32))
	x := f.Params[0]
	x.SetName("x")
	b := ir.NewBuilder(ir.AtEnd(f.NewBlock("entry")))
	b.Ret(b.Binary(ir.OpMul, x, x).With(ir.NoSignedWrap).Named("product"))
	fmt.Print(asm.Print(&m))
	// Output:
	// define i32 @square(i32 %x) {
	// entry:
	//   %product = mul nsw i32 %x, %x
	//   ret i32 %product
	// }
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, problems := asm.Parse(diag.NewFile("", text))
	if m == nil {
		t.Fatal(problems)
	}
	return m
}

// edits checks that a change turns one module into another.
func edits(t *testing.T, before, after string, change func(m *ir.Module)) {
	t.Helper()
	m := parse(t, before)
	change(m)
	coretest.Equal(t, "the module", asm.Print(parse(t, asm.Print(m))), asm.Print(parse(t, after)))
}

func named(name string) func(ir.Global) bool {
	return func(g ir.Global) bool { return g.Name() == name }
}

func TestTypesAreInterned(t *testing.T) {
	build := func() *ir.Type { return ir.FuncType(ir.Void, ir.ArrayType(2, ir.StructType(ir.IntType(7)))) }
	first := build()
	for n := range uint64(5000) { // enough to make the table sweep
		ir.ArrayType(n, ir.I8)
	}
	if build() != first {
		t.Error("equal types differ")
	}
	distinct := []*ir.Type{
		ir.NewStruct("s"), ir.NewStruct("s"), ir.StructType(), ir.PackedStructType(), ir.VectorType(2, ir.I8),
		ir.ScalableVectorType(2, ir.I8), ir.ArrayType(2, ir.I8), ir.FuncType(ir.I8), ir.VariadicFuncType(ir.I8),
	}
	for i, a := range distinct {
		if slices.Index(distinct, a) != i {
			t.Errorf("%s equals an earlier type", a)
		}
	}
}

func TestReplacingReachesConstantsAndMetadata(t *testing.T) {
	const module = "@old = global i8 0\n@new = global i8 0\n" +
		"@user = global {ptr, i8} {ptr getelementptr (i8, ptr @X, i8 1), i8 1}\n!n = !{!0}\n!0 = !{ptr @X}"
	edits(t, strings.ReplaceAll(module, "X", "old"), strings.ReplaceAll(module, "X", "new"), func(m *ir.Module) {
		ir.ReplaceAllUses(m.Lookup("old"), m.Lookup("new"))
	})
}

func TestOnlyLiveOperandsAreUses(t *testing.T) {
	m := parse(t, "@g = global i8 0\n@user = global ptr getelementptr (i8, ptr @g, i8 1)\n!n = !{!0}\n!0 = !{ptr @g}")
	g, user := m.Lookup("g"), m.Vars[1]
	offset := user.Init()
	if user.SetInit(nil); g.HasUses() {
		t.Error("a dead constant or metadata counts as a use")
	}
	if user.SetInit(offset); !g.HasUses() {
		t.Error("a constant that is used again does not count")
	}
}

func TestUsesSurviveGrowthAndRemoval(t *testing.T) {
	f := ir.NewFunction("f", ir.FuncType(ir.Void, ir.I8, ir.I8))
	phi := ir.NewInstr(ir.OpPhi, ir.I8)
	for n := range 9 {
		phi.AddOperands(f.Params[n%2])
	}
	phi.RemoveOperands(1, 4)
	var indices []int
	for use := range f.Params[0].Uses() {
		indices = append(indices, use.Index())
	}
	if want := []int{5, 3, 1, 0}; !slices.Equal(indices, want) {
		t.Errorf("the uses are operands %v, want %v", indices, want)
	}
}

const diamond = `@target = global ptr blockaddress(@f, %side)
define i8 @f(i1 %c) {
entry:
  %x = add i8 1, 2
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %y = phi i8 [%x, %entry], [0, %side]
  ret i8 %y
}`

func TestSplitKeepsPhisRight(t *testing.T) {
	after := strings.NewReplacer("  br i1", "br label %rest\nrest:\nbr i1", "%x, %entry", "%x, %rest").Replace(diamond)
	edits(t, diamond, after, func(m *ir.Module) {
		entry := m.Func("f").Entry()
		ir.NewBuilder(ir.AtEnd(entry)).Br(entry.Split(entry.Last(), "rest"))
	})
}

func TestErasingABlockLeavesNoTrace(t *testing.T) {
	after := strings.NewReplacer("side:\n  br label %join\n", "", ", [0, %side]", "", "i1 %c, label %side,", "",
		"blockaddress(@f, %side)", "inttoptr (i32 1 to ptr)").Replace(diamond)
	edits(t, diamond, after, func(m *ir.Module) {
		f := m.Func("f")
		f.Entry().Last().RemoveOperands(0, 2)
		f.EraseBlocks(func(b *ir.Block) bool { return b.Name() == "side" })
	})
}

func TestErasingAGlobal(t *testing.T) {
	edits(t, "@a = global ptr @b\n@b = global ptr @a\n!n = !{!0}\n!0 = !{ptr @b}",
		"@a = global ptr poison\n!n = !{!0}\n!0 = !{null}",
		func(m *ir.Module) { m.Erase(named("b")) })
}

func TestGlobalNamesStayUnique(t *testing.T) {
	const renamed = "@a = global i8 0\n@a.1 = global i8 1\n@b = external global i8"
	edits(t, "@a = global i8 0\n@b = global i8 1", renamed, func(m *ir.Module) {
		m.Vars[1].SetName("a")
		m.NewVariable("b", ir.I8, nil)
	})
}

func TestAttrSetsAreOrderedAndShared(t *testing.T) {
	base := ir.Attrs(ir.AttrNoUnwind, ir.AttrCold).With(ir.StringAttr("k", "1"))
	more := base.With(ir.StringAttr("k", "2"), ir.StringAttr("a", ""), ir.EffectsEverywhere(ir.ReadAccess).Attr())
	more = more.Without(ir.AttrCold)
	coretest.Equal(t, "the sets", base.String()+" | "+more.String(),
		`cold nounwind "k"="1" | nounwind memory(read) "a" "k"="2"`)
}

// A pass is a loop over instructions. Replacing one gives all its uses to another value.
func ExampleInstr_ReplaceWith() {
	m, _ := asm.Parse(diag.NewFile("", `
define i32 @f(i32 %x) {
  %same = mul i32 %x, 1
  %sum = add i32 %same, %same
  ret i32 %sum
}`))
	for i := range m.Func("f").Instrs() {
		if i.Op == ir.OpMul && i.Operand(1) == ir.Int(ir.I32, 1) {
			i.ReplaceWith(i.Operand(0))
		}
	}
	fmt.Print(asm.Print(m))
	// Output:
	// define i32 @f(i32 %x) {
	//   %sum = add i32 %x, %x
	//   ret i32 %sum
	// }
}

// A struct is padded so that each field is aligned, and so that the next struct of an array is too.
func ExampleLayout() {
	layout, _ := ir.ParseLayout("e-i64:64")
	t := ir.StructType(ir.I8, ir.I64, ir.I16)
	fmt.Println(layout.FieldOffset(t, 1), layout.FieldOffset(t, 2), layout.Size(t), layout.Align(t))
	// Output: 8 16 24 8
}

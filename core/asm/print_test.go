package asm_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strconv"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

func parsed(t *testing.T, name, text string) *ir.Module {
	t.Helper()
	m, problems := asm.Parse(diag.NewFile(name, text))
	if m == nil {
		t.Fatal(problems)
	}
	return m
}

// printsAsOpt checks that text, once read, prints exactly as opt prints it.
func printsAsOpt(t *testing.T, text string) {
	t.Helper()
	want := coretest.Run(t, text, coretest.Need(t, "opt-22", "llvm-22"), "-S")
	coretest.Equal(t, "the printed module", asm.Print(parsed(t, "<stdin>", text)), want)
}

func TestPrintedTextIsAFixedPoint(t *testing.T) {
	coretest.EachFile(t, "testdata/print/*.ll", func(t *testing.T, path, text string) {
		coretest.Equal(t, "the printed module", asm.Print(parsed(t, filepath.Base(path), text)), text)
		printsAsOpt(t, text)
	})
}

func TestClangOutputPrintsAsOpt(t *testing.T) {
	clang, opt := coretest.Need(t, "clang-22", "clang-22"), coretest.Need(t, "opt-22", "llvm-22")
	coretest.EachFile(t, "testdata/clang/*", func(t *testing.T, path, _ string) {
		for _, flags := range []string{"-O0", "-O2", "-O0 -g -fno-discard-value-names", "-O2 -g"} {
			t.Run(flags, func(t *testing.T) {
				args := append(strings.Fields(flags), "-fopenmp", "-S", "-emit-llvm", "-o", "-", path)
				// opt resets the attributes that clang infers for intrinsics.
				printsAsOpt(t, coretest.Run(t, coretest.Run(t, "", clang, args...), opt, "-S"))
			})
		}
	})
}

func TestRustOutputPrintsAsOpt(t *testing.T) {
	rustc, err := exec.LookPath("rustc")
	if err != nil {
		t.Skip("rustc is missing; this test is for machines that have it")
	}
	const program = `fn main() { for word in std::env::args().rev() { println!("{}", word.len() / 2) } }`
	for _, flags := range [][]string{{"-g"}, {"-O"}} {
		text := coretest.Run(t, program, rustc, append(flags, "--emit=llvm-ir=-", "-")...)
		parsed(t, "main.ll", text)
		printsAsOpt(t, coretest.Run(t, text, coretest.Need(t, "opt-22", "llvm-22"), "-S"))
	}
}

func TestFloatsPrintAsOpt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var text strings.Builder
	for n := range 4000 {
		digits := random.IntN(int(math.Pow10(1 + n%7)))
		exponent := []int{random.IntN(12) - 8, random.IntN(630) - 330}[n%2]
		x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", digits, exponent), 64)
		fmt.Fprintf(&text, "@d%d = global double 0x%X\n", n, math.Float64bits(x))
		fmt.Fprintf(&text, "@f%d = global float 0x%X\n", n, math.Float64bits(float64(-float32(x))))
	}
	printsAsOpt(t, text.String())
}

func TestRepeatedNamesGetSuffixes(t *testing.T) {
	var m ir.Module
	for _, name := range []string{"s", "s", "s.0", ""} {
		m.NewVariable("", ir.NewStruct(name), nil)
	}
	f := m.NewFunction("f", ir.FuncType(ir.Void, ir.I8))
	f.Params[0].SetName("x")
	b := ir.NewBuilder(ir.AtEnd(f.NewBlock("x")))
	b.Unary(ir.OpFreeze, b.Unary(ir.OpFreeze, f.Params[0]).Named("x")).Named("x1")
	b.Ret(nil)
	coretest.Equal(t, "the module", asm.Print(&m), `
%0 = type opaque
%s = type opaque
%s.1 = type opaque
%s.0 = type opaque

@0 = external global %s
@1 = external global %s.1
@2 = external global %s.0
@3 = external global %0

define void @f(i8 %x) {
x2:
  %x3 = freeze i8 %x
  %x1 = freeze i8 %x3
  ret void
}
`)
}

func TestStructThatOnlyAGlobalsMetadataUsesIsDefined(t *testing.T) {
	text := asm.Print(parsed(t, "a.ll", "%s = type {i8}\n@g = global i8 0, !hint !{%s undef}"))
	if !strings.Contains(text, "%s = type { i8 }") {
		t.Errorf("%%s has no definition in\n%s", text)
	}
}

func TestMalformedInstructionsStillPrint(t *testing.T) {
	var m ir.Module
	block := m.NewFunction("f", ir.FuncType(ir.Void)).NewBlock("")
	stray := ir.NewInstr(ir.OpFreeze, ir.I8)
	for op := range ir.OpPtrAuth + 2 {
		for _, operands := range [][]ir.Value{{}, {nil}, {stray, nil, ir.NewBlock("")}, {ir.NewConstExpr(op, ir.Ptr)}} {
			instr := ir.NewInstr(op, ir.I8, operands...)
			instr.Metadata = ir.Attachments{{Kind: "dbg", Node: &ir.MDNode{Kind: "DILocation"}}, {Kind: "none"}}
			block.Append(instr)
		}
	}
	text := asm.Print(&m)
	for _, want := range []string{"add <null operand!>,", "i8 <badref>", "alloca <no type>"} {
		if !strings.Contains(text, want) {
			t.Errorf("the text lacks %q", want)
		}
	}
}

func TestLongChainsNeedNoStack(t *testing.T) {
	const length = 20_000
	node, structure := ir.Tuple(), ir.I8
	for range length {
		outer := ir.NewStruct("")
		outer.SetBody(false, structure)
		node, structure = ir.Tuple(node), outer
	}
	var m ir.Module
	m.AddNamed("chain", node)
	m.NewVariable("g", structure, nil)
	defer debug.SetMaxStack(debug.SetMaxStack(256 << 10))
	if lines := strings.Count(asm.Print(&m), "\n"); lines != 2*length+7 {
		t.Errorf("printed %d lines", lines)
	}
}

const loopWithDebugInfo = `define void @f(i1) !dbg !2 {
    #dbg_value(i1 %0, !DILocalVariable(scope: !2), !DIExpression(), !3)
  br label %2, !dbg !3
2:
  switch i1 %0, label %2 [], !llvm.loop !4
}
!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !DIFile(filename: "a.c", directory: ""))
!2 = distinct !DISubprogram(unit: !1)
!3 = !DILocation(line: 1, scope: !2)
!4 = distinct !{!4, !3}
`

func TestListingKnowsOriginsAndHidesDebugInfo(t *testing.T) {
	m := parsed(t, "a.ll", loopWithDebugInfo)
	whole := asm.List(m, asm.ListOptions{})
	if whole.Text != asm.Print(m) || len(whole.Lines) != strings.Count(whole.Text, "\n") {
		t.Errorf("the listing has %d origins for\n%s", len(whole.Lines), whole.Text)
	}
	listing := asm.List(m, asm.ListOptions{HideDebugInfo: true})
	var got strings.Builder
	for n, line := range strings.Split(strings.TrimSuffix(listing.Text, "\n"), "\n") {
		if origin := listing.Lines[n]; origin.Range.IsValid() {
			words := strings.Join(strings.Fields(line), " ")
			fmt.Fprintln(&got, origin.Range.Position().Line, origin.Func != nil, words)
		}
	}
	coretest.Equal(t, "the lines", got.String(), `1 true define void @f(i1 %0) {
3 true br label %2
4 true 2: ; preds = %2, %1
5 true switch i1 %0, label %2 [
5 true ], !llvm.loop !1
1 true }
8 false !llvm.module.flags = !{!0}
9 false !0 = !{i32 2, !"Debug Info Version", i32 3}
13 false !1 = distinct !{!1}
`)
}

func TestSpeller(t *testing.T) {
	m := parsed(t, "a.ll", loopWithDebugInfo)
	f, speller := m.Func("f"), asm.NewSpeller(m)
	got := []string{
		speller.Value(f), speller.Value(f.Blocks[1]), speller.Value(ir.Bool(true)), speller.Instr(f.Blocks[1].Last()),
	}
	coretest.Equal(t, "the spellings", strings.Join(got, "|"), "@f|%2|true|switch i1 %0, label %2 [ ]")
}

func TestStressOutputPrintsAsOpt(t *testing.T) {
	stress := coretest.Need(t, "llvm-stress-22", "llvm-22")
	for seed := range 10 {
		printsAsOpt(t, coretest.Run(t, "", stress, "-size=300", "-seed="+strconv.Itoa(seed)))
	}
}

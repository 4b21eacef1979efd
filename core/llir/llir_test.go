package llir

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
)

func export(t *testing.T, text string) (*llvm.Module, diag.List) {
	t.Helper()
	module, problems := asm.Parse(diag.NewFile("a.ll", text))
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	return Export(module)
}

// forLLVM14 returns the typed text of a module, which llvm-as-14 and Import must both accept.
func forLLVM14(t *testing.T, text string) string {
	t.Helper()
	typed, refusals := export(t, text)
	if refusals != nil {
		t.Fatal(refusals)
	}
	coretest.Run(t, typed.String(), coretest.Need(t, "llvm-as-14", "llvm-14"), "-disable-output")
	if _, problems := Import("typed.ll", typed); problems.HasErrors() {
		t.Fatal(problems)
	}
	return typed.String()
}

func TestProgramsPrintTheSameWhenLLVM14BuildsThem(t *testing.T) {
	clang, llc := coretest.Need(t, "clang-22", "clang-22"), coretest.Need(t, "llc-14", "llvm-14")
	coretest.EachFile(t, "../sim/testdata/openmp/*.c", func(t *testing.T, path, _ string) {
		t.Parallel()
		output := func(language, text string) string {
			binary := filepath.Join(t.TempDir(), "a.out")
			coretest.Run(t, text, clang, "-fopenmp", "-w", "-x", language, "-", "-lm", "-o", binary)
			return coretest.Run(t, "", "env", "OMP_NUM_THREADS=4", "OMP_WAIT_POLICY=passive", binary)
		}
		for _, level := range []string{"-O0", "-O2"} {
			text := coretest.Run(t, "", clang, "-fopenmp", "-g", level, "-S", "-emit-llvm", "-o", "-", path)
			assembly := coretest.Run(t, forLLVM14(t, text), llc, "-relocation-model=pic")
			coretest.Equal(t, "the output at "+level, output("assembler", assembly), output("ir", text))
		}
	})
}

func TestExportsExceptionsAndRandomCode(t *testing.T) {
	clang, stress := coretest.Need(t, "clang-22", "clang-22"), coretest.Need(t, "llvm-stress-22", "llvm-22")
	for _, level := range []string{"-O0", "-O2"} {
		const path = "../asm/testdata/clang/exceptions.cpp"
		forLLVM14(t, coretest.Run(t, "", clang, "-g", level, "-S", "-emit-llvm", "-o", "-", path))
	}
	for seed := range 10 {
		forLLVM14(t, coretest.Run(t, "", stress, "-size=200", "-seed="+strconv.Itoa(seed)))
	}
}

func TestExportCastsPointersAndDropsHints(t *testing.T) {
	coretest.EachFile(t, "testdata/*.ll", func(t *testing.T, path, text string) {
		coretest.Golden(t, strings.TrimSuffix(path, ".ll")+".want", forLLVM14(t, text))
	})
}

func TestExportNamesWhatLLVM14Lacks(t *testing.T) {
	for _, test := range []struct{ text, want string }{
		{"define void @f(ptr %p) {\n  %x = atomicrmw uinc_wrap ptr %p, i32 1 seq_cst\n  ret void\n}",
			"a.ll:2:3: error: 'atomicrmw uinc_wrap' cannot"},
		{"define i8 @f(i32 %a) {\n  %x = call i8 @llvm.scmp.i8.i32(i32 %a, i32 0)\n  ret i8 %x\n}",
			"the intrinsic 'llvm.scmp.i8.i32' cannot"},
		{`declare void @f(target("spirv.Event"))`,
			`the type 'target("spirv.Event")' cannot`},
		{"define void @f() presplitcoroutine {\n  ret void\n}",
			"the attribute 'presplitcoroutine' cannot"},
		{"define void @f(ptr %g) {\n  call void %g() [ \"kcfi\"(i32 1) ]\n  ret void\n}",
			`a.ll:2:3: error: the operand bundle "kcfi" cannot`},
		{"define void @f(ptr %p) {\n  %x = load atomic <2 x i32>, ptr %p monotonic, align 8\n  ret void\n}",
			"an atomic access to a vector cannot"},
	} {
		if typed, refusals := export(t, test.text); typed != nil || !strings.Contains(refusals.String(), test.want) {
			t.Errorf("%s\ngives %v, want %q", test.text, refusals, test.want)
		}
	}
}

func TestImportRefusesBrokenModules(t *testing.T) {
	for want, build := range map[string]func(*llvm.Block){
		"a.ll:3:":                           func(b *llvm.Block) { b.NewRet(constant.NewInt(types.I64, 0)) },
		"llir/llvm cannot print the module": func(*llvm.Block) {},
	} {
		m := llvm.NewModule()
		build(m.NewFunc("f", types.I32).NewBlock("entry"))
		if module, problems := Import("a.ll", m); module != nil || !strings.Contains(problems.String(), want) {
			t.Errorf("got %v, want %q", problems, want)
		}
	}
}

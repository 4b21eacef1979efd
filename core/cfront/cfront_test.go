package cfront

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/verify"
)

func readFile(path string) (string, bool) {
	text, err := os.ReadFile(path)
	return string(text), err == nil
}

// lowered returns the path of our IR for a file.
func lowered(t *testing.T, path string) string {
	t.Helper()
	module, problems := Compile(diag.NewFile(path, coretest.Read(t, path)), Options{ReadFile: readFile})
	if module == nil {
		t.Fatal(problems)
	}
	out := filepath.Join(t.TempDir(), "ours.ll")
	if err := os.WriteFile(out, []byte(asm.Print(module)), 0o644); err != nil {
		t.Fatal(err)
	}
	return out
}

func outputOf(t *testing.T, files ...string) string {
	t.Helper()
	binary := filepath.Join(t.TempDir(), "a.out")
	coretest.Run(t, "", coretest.Need(t, "clang-22", "clang-22"), append(files, "-std=gnu23", "-w", "-o", binary)...)
	return coretest.Run(t, "", binary)
}

func TestProgramsPrintWhatClangsBuildDoes(t *testing.T) {
	coretest.EachFile(t, "testdata/programs/*.c", func(t *testing.T, path, _ string) {
		t.Parallel()
		coretest.Equal(t, "the output", outputOf(t, lowered(t, path)), outputOf(t, path))
	})
}

func TestCallsToAndFromClangsCode(t *testing.T) {
	const caller, callee = "testdata/abi/caller.c", "testdata/abi/callee.c"
	want := outputOf(t, caller, callee)
	coretest.Equal(t, "the output when we call", outputOf(t, lowered(t, caller), callee), want)
	coretest.Equal(t, "the output when we are called", outputOf(t, caller, lowered(t, callee)), want)
}

func TestDiagnostics(t *testing.T) {
	coretest.EachFile(t, "testdata/errors/*.c", func(t *testing.T, path, source string) {
		_, problems := Compile(diag.NewFile(filepath.Base(path), source), Options{})
		coretest.Golden(t, strings.TrimSuffix(path, ".c")+".want", problems.Error())
	})
}

// Whatever compiles is valid IR, and nothing panics.
func FuzzCompile(f *testing.F) {
	patterns := []string{"testdata/*/*.c", "internal/openmp/testdata/*.c", "../../playground/examples/*.c"}
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			f.Add(coretest.Read(f, path))
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		if module, _ := Compile(diag.NewFile("fuzz.c", source), Options{}); module != nil {
			if problems := verify.Module(module); problems.HasErrors() {
				t.Fatal(problems)
			}
		}
	})
}

func TestBadFailureOrderIsRelaxed(t *testing.T) {
	const source = "int f(int *p, int *e) { return __atomic_compare_exchange_n(p, e, 1, 0, __ATOMIC_ACQ_REL, %s); }"
	for order, want := range map[string]string{
		"__ATOMIC_ACQ_REL": "monotonic", "__ATOMIC_RELEASE": "monotonic", "6": "monotonic",
		"__ATOMIC_CONSUME": "acquire", "__ATOMIC_SEQ_CST": "seq_cst",
	} {
		module, problems := Compile(diag.NewFile("order.c", fmt.Sprintf(source, order)), Options{})
		if module == nil {
			t.Fatal(problems)
		}
		if text := asm.Print(module); !strings.Contains(text, "acq_rel "+want) {
			t.Errorf("with %s, want 'acq_rel %s' in\n%s", order, want, text)
		}
	}
}

package spirv_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/llir"
	"github.com/heddle-ir/heddle/core/verify"
	"github.com/heddle-ir/heddle/passes/pass"
	"github.com/heddle-ir/heddle/passes/spirv"
)

func parse(t *testing.T, name, text string) *ir.Module {
	t.Helper()
	m, problems := asm.Parse(diag.NewFile(name, text))
	if m == nil {
		t.Fatal(problems)
	}
	return m
}

func run(t *testing.T, p pass.Pass, m *ir.Module, explain bool) diag.List {
	t.Helper()
	c := &pass.Context{Module: m, Explain: explain}
	p.OnModule(c)
	if err := verify.Module(m).Err(); err != nil {
		t.Fatal(err)
	}
	return c.Diagnostics
}

// calls lists the calls in each kernel, with their types and constant operands.
func calls(m *ir.Module) string {
	var text strings.Builder
	for _, f := range m.Funcs {
		for call := range f.Instrs() {
			if callee := call.CalledFunc(); callee != nil && !strings.HasPrefix(f.Name(), "__spirv_entry_") {
				text.WriteString("\n" + callee.Name() + " " + callee.ValueType.String())
				for _, arg := range call.Args() {
					if n, ok := arg.(ir.ConstInt); ok {
						text.WriteString(" " + n.String())
					} else {
						text.WriteString(" _")
					}
				}
			}
		}
	}
	return text.String()
}

func TestKernelsGetTheTranslatorsCalls(t *testing.T) {
	clang, translator := coretest.Need(t, "clang-15", "clang-15"), coretest.Need(t, "llvm-spirv-15", "llvm-spirv-15")
	disassembler := coretest.Need(t, "llvm-dis-22", "llvm-22")
	coretest.EachFile(t, "testdata/*.cl", func(t *testing.T, path, _ string) {
		before, after := filepath.Join(t.TempDir(), "before.bc"), filepath.Join(t.TempDir(), "after.bc")
		coretest.Run(t, "", clang, "-target", "spir64", "-cl-std=CL2.0", "-O1",
			"-Xclang", "-no-opaque-pointers", "-emit-llvm", "-c", path, "-o", before)
		coretest.Run(t, "", translator, "-s", before, "-o", after)
		m := parse(t, before, coretest.Run(t, "", disassembler, before, "-o", "-"))
		coretest.Equal(t, "the diagnostics", run(t, spirv.FromOpenCL, m, false).String(), "")
		translated := parse(t, after, coretest.Run(t, "", disassembler, after, "-o", "-"))
		coretest.Equal(t, "the calls", calls(m), calls(translated))
	})
}

func TestTypedPointersGiveValidSPIRV(t *testing.T) {
	clang := coretest.Need(t, "clang-22", "clang-22")
	assembler := coretest.Need(t, "llvm-as-14", "llvm-14")
	translator := coretest.Need(t, "llvm-spirv-15", "llvm-spirv-15")
	validator := coretest.Need(t, "spirv-val", "spirv-tools")
	for _, pattern := range []string{"testdata/*.cl", "testdata/typed/*.cl"} {
		coretest.EachFile(t, pattern, func(t *testing.T, path, _ string) {
			text := coretest.Run(t, "", clang, "--target=spir64", "-cl-std=CL2.0", "-O1",
				"-S", "-emit-llvm", "-o-", path)
			m := parse(t, path, text)
			if err := run(t, spirv.FromOpenCL, m, false).Err(); err != nil {
				t.Fatal(err)
			}
			typed, problems := llir.Export(m)
			if typed == nil {
				t.Fatal(problems)
			}
			bitcode, binary := filepath.Join(t.TempDir(), "a.bc"), filepath.Join(t.TempDir(), "a.spv")
			coretest.Run(t, typed.String(), assembler, "-o", bitcode)
			coretest.Run(t, "", translator, bitcode, "-o", binary)
			coretest.Run(t, "", validator, binary)
		})
	}
}

func TestOpenCLCPP(t *testing.T) {
	coretest.EachFile(t, "testdata/explain/*.ll", func(t *testing.T, path, text string) {
		m := parse(t, filepath.Base(path), text)
		var got strings.Builder
		for _, d := range run(t, spirv.FromOpenCL, m, true) {
			got.WriteString("; " + d.Error() + "\n")
		}
		coretest.Golden(t, strings.TrimSuffix(path, ".ll")+".want", got.String()+asm.Print(m))
	})
}

func TestVersionGate(t *testing.T) {
	const kernel = "declare void @_Z17sub_group_barrierj(i32)\n" +
		"define void @k() {\ncall void @_Z17sub_group_barrierj(i32 1)\nret void\n}\n"
	const untouched, asCPP, asC = "(i32) 1", " 3 2 256", " 3 2 272"
	for _, test := range []struct{ metadata, cpp, either string }{
		{"", untouched, untouched},
		{"!opencl.ocl.version = !{!0}\n!0 = !{i32 2, i32 0}", untouched, asC},
		{"!opencl.ocl.version = !{!0}\n!0 = !{i32 2, i32 1}", asCPP, asCPP},
		{"!opencl.ocl.version = !{!0}\n!0 = !{i32 3, i32 0}", asCPP, asC},
		{"!opencl.ocl.version = !{!0}\n!spirv.Source = !{!1}\n" +
			"!0 = !{i32 2, i32 1}\n!1 = !{i32 3, i32 201000}", untouched, asC},
		{"!spirv.Source = !{!0}\n!0 = !{i32 4, i32 100000}", untouched, asC},
	} {
		for i, p := range []pass.Pass{spirv.FromOpenCLCPP, spirv.FromOpenCL} {
			m := parse(t, "a.ll", kernel+test.metadata)
			if run(t, p, m, false).HasErrors() || !strings.HasSuffix(calls(m), []string{test.cpp, test.either}[i]) {
				t.Errorf("%s with %q gives%s", p.Name, test.metadata, calls(m))
			}
		}
	}
}

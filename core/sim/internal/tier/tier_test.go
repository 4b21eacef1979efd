package tier

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/translate"
	"github.com/heddle-ir/heddle/core/sim/internal/wasm"
)

// Each of these functions locates an object, and has no load or store.
const withoutAccesses = `
declare void @use(ptr)

define void @reopens() {
  %a = alloca [4 x i32]
  call void @llvm.lifetime.start.p0(ptr %a)
  call void @use(ptr %a)
  ret void
}

define i1 @compares(ptr %p, ptr %end) {
  %next = getelementptr inbounds i32, ptr %p, i64 1
  %done = icmp eq ptr %next, %end
  ret i1 %done
}
`

func programOf(t *testing.T, text string) *bytecode.Program {
	t.Helper()
	module, problems := asm.Parse(diag.NewFile("test.ll", text))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	program, problems := translate.Module(module)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	return program
}

func TestLocalsAreDeclared(t *testing.T) {
	program := programOf(t, withoutAccesses)
	module := program.Module
	translator := NewTranslator(program)
	for _, name := range []string{"reopens", "compares"} {
		index := slices.Index(module.Funcs, module.Func(name))
		functions, _ := translator.Reach(translator.Analysis(index))
		f := translator.Module(functions, memory.Layout{Shadow: 1 << 20, Extents: memory.FewestExtents})[0]
		for _, in := range f.Body {
			isIt := func(local wasm.Local) bool { return local.Name == in.Names[0] }
			if strings.HasPrefix(in.Op, "local.") && !slices.ContainsFunc(f.Locals, isIt) {
				t.Errorf("%s has %v, of a local that it does not declare", name, in)
			}
		}
	}
}

// An idleHost is for a Cache whose code is never run.
type idleHost struct{ Host }

// Each store has a way out that saves all the values that are still to be stored, so the size is quadratic.
func TestHugeCodeIsNeverCompiled(t *testing.T) {
	for values, isWanted := range map[int]bool{100: true, 1000: false} {
		var loads, stores strings.Builder
		for i := range values {
			fmt.Fprintf(&loads, "%%v%d = load volatile i32, ptr %%p\n", i)
			fmt.Fprintf(&stores, "store volatile i32 %%v%d, ptr %%p\n", i)
		}
		program := programOf(t, "define void @f(ptr %p) {\n"+loads.String()+stores.String()+"ret void\n}")
		cache := NewCache(program, idleHost{}, false)
		cache.Earn(100_000_000_000)
		cache.Heat(0, program.Functions[0].Entry, hotSteps)
		if isCompiled := !cache.IsEmpty(); isCompiled != isWanted {
			t.Errorf("with %d values, compiled is %t", values, isCompiled)
		}
	}
}

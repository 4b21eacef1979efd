package tier

import (
	"slices"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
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

func TestLocalsAreDeclared(t *testing.T) {
	module, problems := asm.Parse(diag.NewFile("test.ll", withoutAccesses))
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	program, problems := translate.Module(module)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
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

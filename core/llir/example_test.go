package llir_test

import (
	"fmt"

	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/llir"
)

func ExampleImport() {
	m := llvm.NewModule()
	counter := m.NewGlobalDef("counter", constant.NewInt(types.I32, 41))
	entry := m.NewFunc("main", types.I32).NewBlock("entry")
	entry.NewRet(entry.NewAdd(entry.NewLoad(types.I32, counter), constant.NewInt(types.I32, 1)))

	module, problems := llir.Import("counter.ll", m)
	if problems.HasErrors() {
		fmt.Print(problems)
		return
	}
	fmt.Print(asm.Print(module))
	// Output:
	// ; ModuleID = 'counter.ll'
	// source_filename = "counter.ll"
	//
	// @counter = global i32 41
	//
	// define i32 @main() {
	// entry:
	//   %0 = load i32, ptr @counter, align 4
	//   %1 = add i32 %0, 1
	//   ret i32 %1
	// }
}

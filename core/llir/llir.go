// Package llir converts between Heddle's IR and that of github.com/llir/llvm,
// which models LLVM 14 and its typed pointers.
package llir

import (
	"strings"

	llvm "github.com/llir/llvm/ir"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/llir/internal/typed"
	"github.com/heddle-ir/heddle/core/verify"
)

// Import returns a module that was built with llir/llvm, upgraded to LLVM 22
// and verified, or nil if it has an error.
//
// It goes by way of the text that llir/llvm prints, under the given file name.
// So each instruction has a line, which errors and the simulator's findings show.
func Import(name string, m *llvm.Module) (*ir.Module, diag.List) {
	text, problems := textOf(m)
	if problems != nil {
		return nil, problems
	}
	imported, problems := asm.Parse(diag.NewFile(name, text))
	if imported != nil {
		problems.Add(verify.Module(imported)...)
	}
	if problems.HasErrors() {
		return nil, problems
	}
	return imported, problems
}

// textOf turns the panic with which llir/llvm meets an unfinished module into an error.
func textOf(m *llvm.Module) (text string, problems diag.List) {
	defer func() {
		if reason := recover(); reason != nil {
			problem := diag.Errorf(diag.Range{}, "llir/llvm cannot print the module: %v", reason)
			problem.Message, _, _ = strings.Cut(problem.Message, "\n")
			problems.Add(problem)
		}
	}()
	return m.String(), nil
}

// Export returns a valid module as llir/llvm's, whose String method gives text for LLVM 14.
//
// A ptr becomes an i8*, and is cast where LLVM 14 wants to know what it points
// to, or where an OpenCL builtin does. What LLVM 14 or llir/llvm cannot express
// is dropped if it is only a hint, as debug information is. Anything else is an
// error that names it, and the result is then nil.
func Export(m *ir.Module) (*llvm.Module, diag.List) { return typed.Export(m) }

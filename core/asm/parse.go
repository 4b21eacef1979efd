package asm

import (
	"github.com/heddle-ir/heddle/core/asm/internal/parser"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// Parse reads a module, upgrading what older versions of LLVM wrote. It checks
// syntax, names, and that each value has the type written before it; the other
// rules are the verifier's. The module is nil if there is any error.
func Parse(file *diag.File) (*ir.Module, diag.List) { return parser.Parse(file) }

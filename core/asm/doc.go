// Package asm reads and prints LLVM 22's text format, the .ll file.
//
//	m, problems := asm.Parse(diag.NewFile("a.ll", text))
//	if problems.HasErrors() {
//		return problems
//	}
//	fmt.Print(asm.Print(m))
//
// [List] prints with the source of each line, and a [Speller] prints single values for messages. The work is
// done by three internal packages: parser, then upgrade for what older versions of LLVM wrote, and printer.
package asm

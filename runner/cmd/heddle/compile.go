package main

import (
	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

func compileCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "compile [flags] FILE.c...",
		Short: "Lower C with OpenMP and atomics to LLVM IR",
		Example: `  heddle compile -DN=100 -Iinclude -o pi.ll pi.c
  heddle compile pi.c | clang -fopenmp -x ir -o pi -`,
		Args: cobra.MinimumNArgs(1),
	}
	j := c.newJob(command, playground.Opt).takesC(command).takesPasses(command)
	j.printsIR(command)
	var emit choice
	emit.add(command, "emit", "print IR, or the WebAssembly that the simulator makes of it", "llvm", "wat")
	command.PreRun = func(*cobra.Command, []string) { j.request.WebAssembly = emit.value == "wat" }
	return command
}

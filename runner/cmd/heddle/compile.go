package main

import "github.com/spf13/cobra"

func compileCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "compile [flags] FILE.c...",
		Short: "Lower C with OpenMP and atomics to LLVM IR",
		Example: `  heddle compile -DN=100 -Iinclude -o pi.ll pi.c
  heddle compile pi.c | clang -fopenmp -x ir -o pi -`,
	}
	return c.asJob(command, printIR)
}

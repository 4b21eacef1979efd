package main

import (
	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

func runCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "run [flags] FILE... [-- ARGS]",
		Short: "Execute a program once on the simulated runtime",
		Example: `  heddle run --threads 8 --seed 3 program.ll -- 1000
  clang -fopenmp -S -emit-llvm -o - pi.c | heddle run -`,
	}
	e := c.newExecution(command, playground.Run)
	e.offerTrace(command)
	e.printsOutput = true
	e.print = c.printScaling
	command.Flags().IntSliceVar(&e.request.Scale, "scale", nil, "run with teams of these `SIZES`, as in 1,2,4,8, and plot the modelled speed-up")
	command.MarkFlagsMutuallyExclusive("scale", "trace")
	command.MarkFlagsMutuallyExclusive("scale", "threads")
	return command
}

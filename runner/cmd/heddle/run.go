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
	c.newExecution(command, playground.Run).offerTrace(command)
	return command
}

package main

import (
	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

func optCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:     "opt [flags] [FILE]",
		Short:   "Verify a module, run passes on it and print it",
		Long:    "Verify a module, run passes on it and print it.\n\n" + passHelp(),
		Example: "  heddle opt -S -passes=mem2reg,function-attrs --explain module.ll",
		Args:    cobra.MaximumNArgs(1),
	}
	j := c.newJob(command, playground.Opt).takesC(command).takesPasses(command)
	j.rewritesInPlace = true
	j.printsIR(command)
	return command
}

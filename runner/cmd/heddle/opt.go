package main

import (
	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

func optCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:     "opt [flags] [FILE]",
		Short:   "Read a module and print it",
		Example: "  heddle opt -S module.ll",
		Args:    cobra.MaximumNArgs(1),
	}
	c.newJob(command, playground.Opt).printsIR(command)
	return command
}

package main

import "github.com/spf13/cobra"

func linkCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:     "link [flags] FILE...",
		Short:   "Link modules into one and print it",
		Example: "  heddle link -S --explain main.ll library.ll",
	}
	return c.asJob(command, printIR)
}

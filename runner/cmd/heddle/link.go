package main

import (
	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

func linkCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:     "link [flags] FILE...",
		Short:   "Link modules into one and print it",
		Example: "  heddle link -S --explain main.ll library.ll",
		Args:    cobra.MinimumNArgs(1),
	}
	j, flags := c.newJob(command, playground.Link).takesC(command), command.Flags()
	flags.BoolVar(&j.request.OnlyNeeded, "only-needed", false, "take from each file only what those before it need")
	flags.BoolVar(&j.request.Internalize, "internalize", false, "make what is taken from all but the first file internal")
	flags.StringArrayVar(&j.overrides, "override", nil, "link `FILE` last, and let its definitions replace any others")
	flags.BoolVar(&j.request.Explain, "explain", false, "say which definition won, and what was renamed, dropped or merged")
	j.printsIR(command)
	return command
}

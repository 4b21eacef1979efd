package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

func optCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:     "opt [flags] [FILE]",
		Short:   "Verify a module, run passes on it and print it",
		Long:    "Verify a module, run passes on it and print it.\n\n" + passHelp(),
		Example: "  heddle opt -S -passes=mem2reg,function-attrs --explain module.ll",
	}
	return c.asJob(command, printIR)
}

// passHelp lists the passes.
func passHelp() string {
	var help strings.Builder
	help.WriteString("Passes, separated by commas and grouped as in LLVM, such as 'mem2reg,cgscc(function-attrs)':")
	for _, pass := range playground.Passes() {
		fmt.Fprintf(&help, "\n  %-20s %s", pass.Name, pass.Description)
	}
	return help.String()
}

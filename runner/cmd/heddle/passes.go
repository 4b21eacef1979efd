package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

// takesPasses adds the flags that run a pipeline on the job's module.
func (j *job) takesPasses(command *cobra.Command) *job {
	flags, pipeline := command.Flags(), &j.request.Pipeline
	flags.StringVarP(&pipeline.Passes, "passes", "p", "", "run the passes of `LIST`, which 'heddle opt --help' describes")
	flags.BoolVar(&pipeline.Explain, "explain", false, "say what each pass did, and what kept it from doing more")
	flags.BoolVar(&pipeline.PrintAfterAll, "print-after-all", false, "print the module on standard error after each pass")
	return j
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

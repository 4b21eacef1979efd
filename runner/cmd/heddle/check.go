package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

func checkCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "check [flags] FILE... [-- ARGS]",
		Short: "Look for bugs in a fixed set of different legal executions",
		Example: `  heddle check sum.c
  heddle check --threads 2 --json program.ll -- 1000`,
	}
	return c.asJob(command, func(ctx context.Context, j *job) error {
		e := execution{job: j, printsOutput: true}
		e.print = func(response playground.Response) error {
			c.sumUp(response)
			return nil
		}
		return e.run(ctx)
	})
}

// sumUp prints a line such as "heddle: 24 executions, 1 distinct outcome, 0 findings".
func (c *console) sumUp(response playground.Response) {
	if response.Survey != nil && response.Executions > 0 {
		fmt.Fprintf(c.stderr, "heddle: %s, %s, %s\n", counted(response.Executions, "execution"),
			counted(len(response.Outcomes), "distinct outcome"), counted(len(response.Findings), "finding"))
	}
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

package main

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

// mostGraphs bounds the outcomes that --dot draws.
const mostGraphs = 100

func exploreCommand(c *console) *cobra.Command {
	command := &cobra.Command{
		Use:   "explore [flags] FILE... [-- ARGS]",
		Short: "List every outcome that the schedules and weak memory allow",
		Example: `  heddle explore --threads 2 flags.c
  heddle explore --model=sc SB.litmus
  heddle explore --dot --replay TOKEN flags.c | dot -Tsvg > execution.svg`,
	}
	return c.asJob(command, func(ctx context.Context, j *job) error {
		e := execution{job: j, print: c.printOutcomes}
		if j.line.Dot {
			e.print = func(response playground.Response) error { return j.printGraphs(ctx, response) }
		}
		if j.line.Dot && j.line.Replay != "" {
			j.askForGraph(j.line.Replay)
		}
		return e.run(ctx)
	})
}

// printOutcomes prints a table with a row for each outcome, or herd7's report for a litmus test.
func (c *console) printOutcomes(response playground.Response) error {
	if response.Survey == nil || response.Status == playground.StatusError {
		return nil
	}
	if response.Litmus != "" {
		return c.write("-", response.Litmus)
	}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "count\texit\toutput\treplay")
	for _, outcome := range response.Outcomes {
		output := strings.TrimSuffix(string(outcome.Stdout), "\n")
		output = strings.ReplaceAll(output, "\t", " ") // A tab would end the cell.
		lines := strings.Split(output, "\n")
		fmt.Fprintf(table, "%d\t%d\t%s\t%s", outcome.Count, outcome.ExitCode, lines[0], outcome.Replay)
		if outcome.Weak {
			fmt.Fprint(table, "  (impossible under sc)")
		}
		for _, line := range lines[1:] {
			fmt.Fprintf(table, "\n\t\t%s\t", line)
		}
		fmt.Fprintln(table)
	}
	for _, stop := range response.Stops {
		fmt.Fprintf(table, "%d\t-\t(ended by a finding: %s)\t%s\n", stop.Count, stop.Kind, stop.Replay)
	}
	err := table.Flush()
	c.sumUp(response)
	return err
}

// askForGraph turns the request into one for the graph of the execution that a token names.
func (j *job) askForGraph(token string) {
	j.request.Action = playground.Run
	j.request.Graph = true
	j.request.Replay = token
}

// printGraphs prints the graph of a run. For an exploration, it runs an execution of each outcome again to draw it.
func (j *job) printGraphs(ctx context.Context, response playground.Response) error {
	switch {
	case response.Status == playground.StatusError:
		return nil
	case response.Survey == nil && response.Graph == nil:
		return errors.New("--dot needs a token that explore gave")
	case response.Survey == nil:
		return j.write("-", response.Graph.Dot(string(response.Stdout)))
	}
	outcomes := response.Outcomes
	if len(outcomes) > mostGraphs {
		const notice = "heddle: drawing the first %d of %d outcomes; --replay picks any\n"
		fmt.Fprintf(j.stderr, notice, mostGraphs, len(outcomes))
		outcomes = outcomes[:mostGraphs]
	}
	for _, outcome := range outcomes {
		j.askForGraph(outcome.Replay)
		if err := j.printGraphs(ctx, j.perform(ctx)); err != nil {
			return err
		}
	}
	return nil
}

package main

import (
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
	e := c.newExecution(command, playground.Explore)
	var model choice
	model.add(command, "model", "the memory model", "rc11", "sc")
	dot := command.Flags().Bool("dot", false, "print the execution graph of each outcome, or of --replay, for Graphviz")
	command.MarkFlagsMutuallyExclusive("dot", "json")
	command.PreRun = func(*cobra.Command, []string) {
		if e.request.Model = model.value; *dot && e.request.Replay != "" {
			e.request.Action, e.request.Graph = playground.Run, true
		}
	}
	e.print = func(response playground.Response) error {
		if *dot {
			return e.printGraphs(command, response)
		}
		return c.printOutcomes(response)
	}
	return command
}

func (c *console) printOutcomes(response playground.Response) error {
	if response.Survey == nil || response.Status == playground.StatusError {
		return nil
	} else if response.Litmus != "" {
		return c.write("-", response.Litmus)
	}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "count\texit\toutput\treplay")
	for _, outcome := range response.Outcomes {
		lines := strings.Split(strings.ReplaceAll(strings.TrimSuffix(string(outcome.Stdout), "\n"), "\t", " "), "\n")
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

// printGraphs runs an execution of each outcome again, to draw it.
func (e *execution) printGraphs(command *cobra.Command, response playground.Response) error {
	switch {
	case response.Status == playground.StatusError:
		return nil
	case response.Survey == nil && response.Graph == nil:
		return errors.New("--dot needs a token that explore gave")
	case response.Survey == nil:
		return e.write("-", response.Graph.Dot(string(response.Stdout)))
	case len(response.Outcomes) > mostGraphs:
		fmt.Fprintf(e.stderr, "heddle: drawing the first %d of %d outcomes; --replay picks any\n", mostGraphs, len(response.Outcomes))
	}
	for _, outcome := range response.Outcomes[:min(len(response.Outcomes), mostGraphs)] {
		e.request.Action, e.request.Graph, e.request.Replay = playground.Run, true, outcome.Replay
		if err := e.printGraphs(command, e.perform(command.Context())); err != nil {
			return err
		}
	}
	return nil
}

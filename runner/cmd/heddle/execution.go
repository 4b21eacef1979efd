package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
)

// An execution is the job of a command that executes the program.
type execution struct {
	*job
	json      bool
	env       []string
	memoryMiB int64
	tier      choice
	// dataPaths are those of --file.
	dataPaths []string
	outDir    string
	// printsOutput says that without --json the command passes on what the program prints.
	printsOutput bool
	// print shows a response without --json, after any such output and ahead of its diagnostics and findings.
	print func(playground.Response) error
}

// newExecution makes a command execute the program that its arguments name.
func (c *console) newExecution(command *cobra.Command, action playground.Action) *execution {
	e := &execution{job: c.newJob(command, action).takesC(command).takesPasses(command)}
	flags, settings := command.Flags(), &e.request.Execution
	flags.BoolVar(&e.json, "json", false, "print the whole result as one JSON object")
	flags.IntVar(&settings.Threads, "threads", 0, "give a team `N` threads (default 4, or OMP_NUM_THREADS)")
	flags.IntVar(&settings.Cores, "cores", 0, "model the time on `N` cores (default: one for each thread of a team)")
	e.tier.add(command, "tier", "what executes the program, for tests; the result is the same", "auto", "interpreter", "compiled")
	flags.Uint64Var(&settings.Seed, "seed", 0, "pick the schedule, and the values of rand, by `N`")
	flags.StringVar(&settings.Replay, "replay", "", "repeat the execution that `TOKEN` names")
	flags.Int64Var(&settings.MaxSteps, "max-steps", 0, "stop after `N` steps (default 10 billion for a run, else 2 billion)")
	flags.Int64Var(&e.memoryMiB, "max-memory", 0, "let the program use `MIB` mebibytes (default 256)")
	flags.StringArrayVar(&e.env, "env", nil, "set `NAME=VALUE` for the program; OMP_* variables are inherited")
	flags.StringArrayVar(&e.dataPaths, "file", nil, "let the program read the file or folder at `PATH`, besides ARGS")
	flags.StringVar(&e.outDir, "out-dir", "", "save the files that the program writes below `DIR`")
	command.RunE = e.run
	return e
}

func (e *execution) run(command *cobra.Command, args []string) error {
	paths := args
	if dash := command.ArgsLenAtDash(); dash >= 0 {
		paths = args[:dash]
	}
	if len(paths) == 0 {
		return errors.New("no input files; '-' reads standard input")
	}
	if err := e.settle(command, args[len(paths):]); err != nil {
		return err
	}
	if e.printsOutput && !e.json {
		e.relay = newRelay(e.console)
	}
	ctx, stop := interruptible(command.Context())
	defer stop()
	response := e.doWithData(ctx, paths)
	status := e.show(response)
	if response.Trace != nil {
		status = cmp.Or(e.fail(e.writeTrace(e.tracePath, response.Trace)), status)
	}
	status = cmp.Or(e.saveWritten(response.Written), status)
	if ctx.Err() != nil {
		return exitInterrupted
	}
	return status
}

// settle checks the flags and completes the request from them.
func (e *execution) settle(command *cobra.Command, programArgs []string) error {
	for _, name := range []string{"threads", "cores", "max-steps", "max-memory"} {
		if flag := command.Flag(name); flag.Changed && strings.ContainsAny(flag.Value.String()[:1], "-0") {
			return fmt.Errorf("--%s must be at least 1", name)
		}
	}
	settings := &e.request.Execution
	settings.Tier, settings.MaxMemory = e.tier.value, min(e.memoryMiB, math.MaxInt64>>20)<<20
	settings.StdinPending, settings.Trace, settings.TraceLimit = true, e.tracePath != "", math.MaxInt32
	for _, arg := range programArgs {
		settings.Args = append(settings.Args, playground.Text(arg))
	}
	settings.Env = map[string]playground.Text{}
	for _, variable := range e.environ {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OMP_") {
			settings.Env[name] = playground.Text(value)
		}
	}
	for _, variable := range e.env {
		name, value, assigned := strings.Cut(variable, "=")
		if !assigned || name == "" {
			return fmt.Errorf("--env takes NAME=VALUE, not %q", variable)
		}
		settings.Env[name] = playground.Text(value)
	}
	return nil
}

// show prints a response and returns its exit status.
func (e *execution) show(response playground.Response) error {
	if e.json {
		if _, err := e.stdout.Write(response.JSON()); err != nil {
			return e.fail(err)
		}
		return exitStatus(response.ExitStatus())
	}
	if e.relay != nil {
		e.relay.finish(response)
	}
	if err := e.print(response); err != nil {
		return e.fail(err)
	}
	return e.conclude(response)
}

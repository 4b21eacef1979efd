package main

import (
	"context"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/heddle-ir/heddle/playground"
	"github.com/heddle-ir/heddle/runner"
)

// A job is what every command that compiles has in common: the request that
// its flags fill in, and the engine that gets it.
type job struct {
	*console
	request  playground.Request
	language string
	// overrides are the paths of more files, whose definitions win.
	overrides []string
	engine    choice
	// outputPath and tracePath name the files that the job writes, if any.
	outputPath, tracePath string
	// rewritesInPlace lets the output be the input, if that is IR.
	rewritesInPlace bool
	// relay is nil unless the command passes on the program's output.
	relay *relay
}

// newJob adds to a command the flags of every job.
func (c *console) newJob(command *cobra.Command, action playground.Action) *job {
	j := &job{console: c, request: playground.Request{Version: playground.Version, Action: action}}
	command.Flags().StringVarP(&j.language, "language", "x", "", "read the files as `LANGUAGE`, whatever their extension")
	j.engine.add(command, "engine", "where to do the work", "native", "wazero")
	return j
}

// do reads the named files into the request and performs it.
func (j *job) do(ctx context.Context, paths []string) playground.Response {
	if err := j.readFiles(ctx, paths); err != nil {
		return playground.Failure(err)
	}
	if err := j.checkOutputs(); err != nil {
		return playground.Failure(err)
	}
	size := 0
	for _, file := range j.request.Files {
		size += len(file.Text)
	}
	defer runtime.KeepAlive(heapFloor(size))
	return j.perform(ctx)
}

func (j *job) perform(ctx context.Context) playground.Response {
	engine, err := j.openEngine(ctx, j.engine.value)
	if err != nil {
		return playground.Failure(err)
	}
	defer engine.Close() //nolint:errcheck // The response is complete by then.
	response := j.watch(ctx, engine)
	if response.NeedsStdin {
		if err := j.readStdin(ctx); err != nil {
			return playground.Failure(err)
		}
		response = j.watch(ctx, engine)
	}
	return response
}

func (j *job) watch(ctx context.Context, engine *runner.Engine) playground.Response {
	meter := newMeter(j.stderr)
	defer meter.clear()
	if j.relay == nil {
		return engine.Watch(ctx, j.request, meter.show)
	}
	j.relay.rewind()
	return engine.Watch(ctx, j.request, func(progress playground.Progress) { j.relay.follow(progress, meter) })
}

func (c *console) openEngine(ctx context.Context, name string) (*runner.Engine, error) {
	if name == "native" {
		return runner.Native(), nil
	}
	return runner.Wazero(ctx, runner.WazeroOptions{OnCompile: func() {
		if isTerminal(c.stderr) {
			fmt.Fprintln(c.stderr, "heddle: compiling the WebAssembly module; later runs load it from the cache")
		}
	}})
}

// conclude prints a response's diagnostics and findings, and returns its exit status.
func (c *console) conclude(response playground.Response) error {
	fmt.Fprint(c.stderr, response.Report())
	return exitStatus(response.ExitStatus())
}

// printsIR makes a command perform the job on its arguments and print the
// resulting module. A job that fails leaves an existing output file as it was.
func (j *job) printsIR(command *cobra.Command) {
	command.Flags().StringVarP(&j.outputPath, "output", "o", "-", "write to `FILE`")
	command.Flags().BoolP("text", "S", true, "write text, which is the only form; for LLVM's command lines")
	command.Flags().BoolVar(&j.request.TypedPointers, "typed-pointers", false, "write text that LLVM 14 reads")
	command.RunE = func(command *cobra.Command, paths []string) error {
		response := j.do(command.Context(), paths)
		status := j.conclude(response)
		if response.Status == playground.StatusExited {
			if err := j.write(j.outputPath, string(response.IR)); err != nil {
				return j.fail(err)
			}
		}
		return status
	}
}

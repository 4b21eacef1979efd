// Command bench measures Heddle beside its peers, in one run on one machine.
//
// It runs in the root of the repository, after `make`. Its arguments name the
// topics to measure; with none it measures all.
package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
)

// heddle is the command under measurement.
const heddle = "bin/heddle"

// A topic is a group of measurements, in a file of its own.
type topic struct {
	name, about string
	measure     func(*bench)
}

var topics = []topic{
	{"simulator", "execution with all checks on", measureSimulator},
	{"tier", "course programs at full size, with all checks on", measureTier},
	{"model", "lessons on speed, in modelled time and on this machine", measureModel},
	{"kernels", "OpenCL kernels, with all checks on", measureKernels},
	{"limits", "the host's memory for programs that run away", measureLimits},
	{"startup", "whole processes on a tiny module", measureStartup},
	{"read", "reading, verifying and printing a large module", measureReading},
	{"bitcode", "the same, from bitcode", measureBitcode},
	{"link", "linking many modules", measureLinking},
	{"compile", "lowering a 100-line OpenMP program", measureCompiling},
	{"attrs", "inferring function attributes", measureAttributes},
	{"pipeline", "optimising with default<O2>", measurePipeline},
	{"typing", "a keystroke in a program that default<O2> optimises", measureTyping},
	{"steps", "the steps of course programs after default<O2>, and after that of opt-22", measureSteps},
	{"growth", "ten times the input, in shapes that invite quadratic time", measureGrowth},
	{"explore", "exploring executions", measureExploring},
	{"cure", "a verified cure for a 100-line program", measureCure},
	{"prove", "proving and refuting pairs of functions", measureProving},
	{"harness", "testing many snippets", measureHarness},
	{"page", "loading and using the playground", measurePage},
}

func main() {
	chosen := os.Args[1:]
	for _, name := range chosen {
		if !slices.ContainsFunc(topics, func(t topic) bool { return t.name == name }) {
			fmt.Fprintf(os.Stderr, "there is no topic %q; there are:\n", name)
			for _, t := range topics {
				fmt.Fprintf(os.Stderr, "  %-10s %s\n", t.name, t.about)
			}
			os.Exit(2)
		}
	}
	status := 0
	for _, t := range topics {
		if len(chosen) > 0 && !slices.Contains(chosen, t.name) {
			continue
		}
		fmt.Printf("\n%s: %s\n", t.name, t.about)
		if err := t.run(); err != nil {
			fmt.Printf("  not measured: %v\n", err)
			status = 1
		}
	}
	os.Exit(status)
}

// run measures a topic in a scratch folder of its own.
func (t topic) run() (err error) {
	folder, err := os.MkdirTemp("", "heddle-bench-")
	if err != nil {
		return err
	}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case abandoned:
			err = cause.error
		default:
			panic(cause)
		}
		err = errors.Join(err, os.RemoveAll(folder))
	}()
	t.measure(&bench{folder: folder})
	return nil
}

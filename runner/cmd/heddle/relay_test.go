package main

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/playground"
)

// A listener is a stream that calls a function at each write.
type listener struct {
	text  strings.Builder
	heard func()
}

func (l *listener) Write(data []byte) (int, error) {
	l.heard()
	return l.text.Write(data)
}

func TestOutputArrivesWhileTheProgramRuns(t *testing.T) {
	for _, command := range []string{"run", "check"} {
		// The first output interrupts the run, which would otherwise reach its limit and say so.
		ctx, interrupt := context.WithCancel(t.Context())
		stdout := &listener{heard: interrupt}
		var stderr strings.Builder
		c := &console{stdout: stdout, stderr: &stderr}
		c.execute(ctx, []string{command, "--max-steps=100000000", programs + "endless.ll"})
		coretest.Equal(t, "the output of "+command, stdout.text.String(), "before the loop\n")
		if strings.Contains(stderr.String(), "limit") {
			t.Errorf("%s printed only at its end: %s", command, &stderr)
		}
	}
}

// A typist is standard input that notes what had been printed when it was first read.
type typist struct {
	line   *strings.Reader
	screen *strings.Builder
	seen   string
}

func (t *typist) Read(into []byte) (int, error) {
	t.seen = t.screen.String()
	return t.line.Read(into)
}

func TestAPromptIsPrintedOnceAndBeforeInputIsRead(t *testing.T) {
	const source = `#include <stdio.h>
int main(void) {
  printf("caf\xc3");
  for (volatile int i = 0; i < 2000000; i++);
  printf("\xa9? ");
  printf("%c\xc3", getchar());
}`
	var stdout, stderr strings.Builder
	stdin := &typist{line: strings.NewReader("y"), screen: &stdout}
	c := &console{stdin: stdin, stdout: &stdout, stderr: &stderr}
	c.execute(t.Context(), []string{"run", writeFile(t, "a.c", source)})
	coretest.Equal(t, "the prompt", stdin.seen, "café? ")
	coretest.Equal(t, "the output", stdout.String()+stderr.String(), "café? y\xc3")
}

func TestTheMeterErasesNoOutput(t *testing.T) {
	var screen strings.Builder
	r := newRelay(&console{stdout: &screen, stderr: &screen})
	m := &meter{out: &screen}
	for _, piece := range []playground.Text{"", "half ", "", "a line\n", ""} {
		m.due = time.Time{}
		r.follow(playground.Progress{Steps: 5e6, Stdout: piece}, m)
	}
	const shown = clearLine + "5 million steps; Ctrl-C stops"
	coretest.Equal(t, "the screen", screen.String(), shown+clearLine+"half a line\n"+shown)
}

func TestExploreHasARowForADeadlock(t *testing.T) {
	invocation{
		line: "explore ../../../playground/examples/deadlock.c", status: 66,
		stdout: "(ended by a finding: deadlock)", stderr: "1 distinct outcome, 1 finding",
	}.check(t)
}

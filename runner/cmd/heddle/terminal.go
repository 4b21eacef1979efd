package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/heddle-ir/heddle/playground"
)

func isTerminal(channel any) bool {
	if watched, isWatched := channel.(*stream); isWatched {
		channel = watched.to
	}
	file, isFile := channel.(*os.File)
	return isFile && term.IsTerminal(int(file.Fd()))
}

// A meter shows on a terminal how far a long job has come.
type meter struct {
	out   io.Writer
	due   time.Time
	shown bool
}

const (
	meterDelay    = time.Second
	meterInterval = 200 * time.Millisecond
	clearLine     = "\r\x1b[K"
)

func newMeter(out io.Writer) *meter {
	if !isTerminal(out) {
		out = io.Discard
	}
	return &meter{out: out, due: time.Now().Add(meterDelay)}
}

func (m *meter) show(progress playground.Progress) {
	if now := time.Now(); now.After(m.due) {
		m.due, m.shown = now.Add(meterInterval), true
		done := fmt.Sprintf("%d million steps", progress.Steps/1e6)
		if progress.Executions > 0 {
			done += ", " + counted(progress.Executions, "execution")
		}
		fmt.Fprintf(m.out, "%s%s; Ctrl-C stops", clearLine, done)
	}
}

func (m *meter) clear() {
	if m.shown {
		fmt.Fprint(m.out, clearLine)
	}
}

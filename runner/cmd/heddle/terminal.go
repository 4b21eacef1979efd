package main

import (
	"fmt"
	"io"
	"os"
	"time"

	"golang.org/x/term"

	"github.com/heddle-ir/heddle/playground"
)

// fileOf returns the file behind one of the console's channels, or nil.
func fileOf(channel any) *os.File {
	if watched, isWatched := channel.(*stream); isWatched {
		channel = watched.to
	}
	file, _ := channel.(*os.File)
	return file
}

func isTerminal(channel any) bool {
	file := fileOf(channel)
	return file != nil && term.IsTerminal(int(file.Fd()))
}

func isRegularFile(channel any) bool {
	info, err := fileOf(channel).Stat()
	return err == nil && info.Mode().IsRegular()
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
	now := time.Now()
	if now.Before(m.due) {
		return
	}
	m.due = now.Add(meterInterval)
	m.shown = true
	done := fmt.Sprintf("%d million steps", progress.Steps/1e6)
	if progress.Executions > 0 {
		done += ", " + counted(progress.Executions, "execution")
	}
	fmt.Fprintf(m.out, "%s%s; Ctrl-C stops", clearLine, done)
}

// giveWay frees the line for the program's output, and leaves a pipe the time to deliver that.
func (m *meter) giveWay() {
	m.clear()
	if soonest := time.Now().Add(meterInterval); m.due.Before(soonest) {
		m.due = soonest
	}
}

func (m *meter) clear() {
	if m.shown {
		fmt.Fprint(m.out, clearLine)
	}
	m.shown = false
}

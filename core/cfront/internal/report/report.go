// Package report collects the diagnostics of one compilation, and ends it when there is no going on.
package report

import (
	"fmt"

	"github.com/heddle-ir/heddle/core/diag"
)

// As many errors end a compilation, and as many warnings are kept.
const (
	maxErrors   = 20
	maxWarnings = 100
)

// A Log is shared by all stages. Its zero value is empty.
type Log struct {
	List             diag.List
	errors, warnings int
}

// stop is the panic that unwinds to [Log.Run].
type stop struct{}

// Run calls work, which a fatal error ends early.
func (l *Log) Run(work func()) {
	defer func() {
		if cause := recover(); cause != nil && cause != (stop{}) {
			panic(cause)
		}
	}()
	work()
}

// Errors returns how many errors there have been.
func (l *Log) Errors() int { return l.errors }

// Report adds a diagnostic, unless it repeats the last.
func (l *Log) Report(d diag.Diagnostic) {
	if n := len(l.List); n > 0 && l.List[n-1].Range == d.Range && l.List[n-1].Message == d.Message {
		return
	}
	if d.Severity != diag.Error {
		l.warnings++
		if l.warnings <= maxWarnings {
			l.List.Add(d)
		}
		return
	}
	if l.errors == maxErrors {
		l.Fatalf(d.Range, "too many errors; stopping here")
	}
	l.errors++
	l.List.Add(d)
}

// Errorf reports an error.
func (l *Log) Errorf(at diag.Range, format string, args ...any) {
	l.Report(diag.Errorf(at, format, args...))
}

// Warnf reports a warning.
func (l *Log) Warnf(at diag.Range, format string, args ...any) {
	l.Report(diag.Warningf(at, format, args...))
}

// Fatalf reports an error and ends the compilation.
func (l *Log) Fatalf(at diag.Range, format string, args ...any) {
	l.errors++
	l.List.Add(diag.Errorf(at, format, args...))
	panic(stop{})
}

// CheckNesting ends the compilation if a depth is past the limit.
func (l *Log) CheckNesting(at diag.Range, depth int, what string) {
	if depth > diag.MaxNesting {
		l.Fatalf(at, "%s exceeds the limit of %d levels of nesting", what, diag.MaxNesting)
	}
}

// Count returns "1 argument" or "2 arguments".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

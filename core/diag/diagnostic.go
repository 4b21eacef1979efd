package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Severity says how much a diagnostic matters.
type Severity string

// The severities. A remark explains what a tool did; a note adds to another diagnostic.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Remark  Severity = "remark"
	Note    Severity = "note"
)

// A Diagnostic is a message about a place in the source.
type Diagnostic struct {
	Severity Severity
	Range    Range
	Message  string
	// Notes are the related places, such as an earlier definition.
	Notes []Diagnostic
}

// Errorf returns an error at a place.
func Errorf(at Range, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Error, Range: at, Message: fmt.Sprintf(format, args...)}
}

// Warningf returns a warning at a place.
func Warningf(at Range, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Warning, Range: at, Message: fmt.Sprintf(format, args...)}
}

// Remarkf returns a remark at a place.
func Remarkf(at Range, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Remark, Range: at, Message: fmt.Sprintf(format, args...)}
}

// WithNote returns d with one more related place.
func (d Diagnostic) WithNote(at Range, format string, args ...any) Diagnostic {
	note := Diagnostic{Severity: Note, Range: at, Message: fmt.Sprintf(format, args...)}
	d.Notes = append(slices.Clip(d.Notes), note)
	return d
}

// Error returns the first line of String: "file:line:column: severity: message".
func (d Diagnostic) Error() string {
	if !d.Range.IsValid() {
		return fmt.Sprintf("%s: %s", d.Severity, d.Message)
	}
	return fmt.Sprintf("%s: %s: %s", d.Range.Position(), d.Severity, d.Message)
}

// String returns d as a terminal shows it: the message, the source line with
// a caret, and then the notes.
func (d Diagnostic) String() string {
	return d.Error() + "\n" + d.Range.Excerpt() + List(d.Notes).String()
}

// A List is the diagnostics of one job.
type List []Diagnostic

// Add appends diagnostics.
func (l *List) Add(diagnostics ...Diagnostic) { *l = append(*l, diagnostics...) }

// HasErrors reports whether any diagnostic is an error.
func (l List) HasErrors() bool {
	return slices.ContainsFunc(l, func(d Diagnostic) bool { return d.Severity == Error })
}

// Err returns l as an error if it holds one, and otherwise nil.
func (l List) Err() error {
	if l.HasErrors() {
		return l
	}
	return nil
}

// Sort orders l by file name and position, keeping the order of equal places.
func (l List) Sort() {
	name := func(r Range) string {
		if !r.IsValid() {
			return ""
		}
		return r.File.Name
	}
	slices.SortStableFunc(l, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(name(a.Range), name(b.Range)), cmp.Compare(a.Range.Start, b.Range.Start))
	})
}

// String returns every diagnostic as a terminal shows it.
func (l List) String() string {
	var text strings.Builder
	for _, d := range l {
		text.WriteString(d.String())
	}
	return text.String()
}

// Error is String without its last newline.
func (l List) Error() string { return strings.TrimSuffix(l.String(), "\n") }

package diag

import "fmt"

// A Range is a run of bytes in a file. The zero Range is "nowhere".
type Range struct {
	File       *File
	Start, End int32
}

// IsValid reports whether r lies in a file.
func (r Range) IsValid() bool { return r.File != nil }

// Position returns where r starts.
func (r Range) Position() Position {
	if !r.IsValid() {
		return Position{}
	}
	return r.File.Position(int(r.Start))
}

// EndPosition returns the place just after r.
func (r Range) EndPosition() Position {
	return Range{File: r.File, Start: r.End, End: r.End}.Position()
}

// Text returns the source that r covers.
func (r Range) Text() string {
	if !r.IsValid() {
		return ""
	}
	return r.File.Text[r.Start:r.End]
}

// To returns the range from the start of r to the end of last. It returns r
// if last is in another file or ends before r does.
func (r Range) To(last Range) Range {
	if r.File == last.File {
		r.End = max(r.End, last.End)
	}
	return r
}

// Or returns r, or fallback if r is nowhere.
func (r Range) Or(fallback Range) Range {
	if r.IsValid() {
		return r
	}
	return fallback
}

// A Position is a place as people name it. Lines and columns count from 1,
// and columns count bytes, as in clang and LLVM.
type Position struct {
	File         string
	Line, Column int
}

// String returns "file:line:column", less the parts that are unknown.
func (p Position) String() string {
	switch {
	case p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

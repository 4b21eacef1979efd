package playground

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
)

// A Remark is a remark of the linker or a pass, placed in a listing.
type Remark struct {
	Diagnostic
	// Row is the line of the listing that it is about, or 0 if that is gone.
	Row int `json:"row"`
}

// A sourceLine is a line of one of the request's files.
type sourceLine struct {
	file string
	line int
}

func isRemark(d Diagnostic) bool { return d.Severity == diag.Remark }

// placeRemarks sorts remarks into the listing. Those about a whole function
// are many, so they are only counted, unless the function is the chosen one.
func (l *Listing) placeRemarks(remarks []Diagnostic, files []File, chosen string) {
	sourceOf := func(row int) sourceLine {
		return sourceLine{readable(files[l.SourceFiles[row-1]].Name), l.SourceLines[row-1]}
	}
	firstRows := map[sourceLine]int{}
	for row := len(l.SourceLines); row > 0; row-- {
		firstRows[sourceOf(row)] = row
	}
	defined := map[sourceLine][]*Function{}
	for i := range l.Functions {
		at := sourceOf(l.Functions[i].First)
		defined[at] = append(defined[at], &l.Functions[i])
	}
	for _, remark := range remarks {
		at := sourceLine{remark.File, remark.Line}
		function := subjectOf(remark.Message, defined[at])
		switch {
		case function == nil && remark.Line == 0:
			l.Remarks = append(l.Remarks, Remark{Diagnostic: remark})
		case function == nil:
			l.Remarks = append(l.Remarks, Remark{remark, firstRows[at]})
		default:
			if function.Remarks++; function.Name == chosen {
				l.Explanations = append(l.Explanations, remark)
			}
		}
	}
}

// subjectOf returns the first of some functions that a message names, or nil.
// One line of C can give rise to several, and to instructions as well.
func subjectOf(message string, functions []*Function) *Function {
	for word := range strings.FieldsSeq(message) {
		name, isGlobal := strings.CutPrefix(strings.TrimSuffix(strings.TrimRight(word, ":,;"), "'s"), "@")
		i := slices.IndexFunc(functions, func(f *Function) bool { return f.Name == strings.Trim(name, `"`) })
		if isGlobal && i >= 0 {
			return functions[i]
		}
	}
	return nil
}

package playground

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/playground/internal/diff"
)

// ViewOptions say what the action [View] shows.
type ViewOptions struct {
	// File is the index of the file whose stages before linking are shown.
	File int `json:"file,omitempty"`
	// Stage is the stage to show, counted from 1. Any other number stands for the last.
	Stage int `json:"stage,omitempty"`
	// Diff merges in the lines that the stage removed.
	Diff bool `json:"diff,omitempty"`
	// DebugInfo keeps debug records and metadata in the text.
	DebugInfo bool `json:"debugInfo,omitempty"`
	// Function names the function whose remarks are wanted in full.
	Function string `json:"function,omitempty"`
}

// A Listing is the module at one stage of its way, and what a reader needs to
// find their way in it. Its lines count from 1.
type Listing struct {
	// Stages are all that the build went through, and Stage counts to the one shown.
	Stages []Stage `json:"stages"`
	Stage  int     `json:"stage"`
	Text   Text    `json:"text"`
	// Marks has, in a diff, a character for each line: '+', '-' or ' '.
	Marks string `json:"marks,omitempty"`
	// SourceFiles and SourceLines give the origin of each line: an index into
	// the request's files, and a line there, which is 0 if it has no origin.
	SourceFiles []int `json:"sourceFiles"`
	SourceLines []int `json:"sourceLines"`
	// Functions are the definitions.
	Functions []Function `json:"functions"`
	// Explanations are the remarks on the function that the options name, and
	// Remarks those on anything but a function, up to the stage shown.
	Explanations []Diagnostic `json:"explanations,omitempty"`
	Remarks      []Remark     `json:"remarks,omitempty"`
}

// A Stage is a step of the build, such as outlining, linking or a pass.
type Stage struct {
	Name string `json:"name"`
	// Changed says whether the text differs from that of the stage before.
	Changed bool `json:"changed"`
}

// A viewer keeps what a listing needs as the build passes through its stages.
type viewer struct {
	options ViewOptions
	stages  []Stage
	// latest is the text of the last stage so far.
	latest string
	// shown is the stage to show, or the nearest so far.
	shown *snapshot
}

// A snapshot is a stage as it was, since later ones change the module in place.
type snapshot struct {
	number    int
	listing   asm.Listing
	functions []Function
	// before is the text of the stage before, or its own if it is the first.
	before string
	// reported are the diagnostics up to this stage.
	reported []Diagnostic
}

func beginView(b *build) task {
	b.viewer = &viewer{options: b.request.View}
	if b.module(); b.viewer.shown != nil {
		b.response.Listing = b.viewer.listing(b.request.Files)
	}
	b.response.Diagnostics = slices.DeleteFunc(b.response.Diagnostics, isRemark)
	b.response.Passes = Passes()
	return nil
}

// stage marks a point at which the module may be looked at.
func (b *build) stage(name string, module *ir.Module) {
	if b.viewer != nil && (b.reading == nil || b.reading == b.viewedFile()) {
		b.viewer.record(name, module, b.response.Diagnostics)
	}
}

func (b *build) viewedFile() *File {
	return &b.request.Files[min(max(b.viewer.options.File, 0), len(b.request.Files)-1)]
}

func (v *viewer) record(name string, module *ir.Module, reported []Diagnostic) {
	listing := asm.List(module, asm.ListOptions{HideDebugInfo: !v.options.DebugInfo})
	changed := listing.Text != v.latest
	if v.stages = append(v.stages, Stage{Name: name, Changed: changed}); v.shown == nil {
		v.latest = listing.Text
	}
	if v.shown == nil || v.shown.number != v.options.Stage {
		v.shown = &snapshot{number: len(v.stages), listing: listing, functions: outline(listing), before: v.latest, reported: reported}
	}
	v.latest = listing.Text
}

func (v *viewer) listing(files []File) *Listing {
	l := &Listing{Stages: v.stages, Stage: v.shown.number, Text: Text(v.shown.listing.Text), Functions: v.shown.functions}
	indices := make(map[string]int, len(files))
	for i, file := range slices.Backward(files) {
		indices[readable(file.Name)] = i
	}
	for _, origin := range v.shown.listing.Lines {
		at := origin.Range.Position()
		file, isInput := indices[at.File]
		if !isInput {
			at.Line = 0
		}
		l.SourceFiles, l.SourceLines = append(l.SourceFiles, file), append(l.SourceLines, at.Line)
	}
	if v.options.Diff {
		l.mergeRemoved(slices.Collect(strings.Lines(v.shown.before)))
	}
	remarks := slices.DeleteFunc(slices.Clone(v.shown.reported), func(d Diagnostic) bool { return !isRemark(d) })
	l.placeRemarks(remarks, files, v.options.Function)
	return l
}

// mergeRemoved turns the listing into a diff from the given lines.
func (l *Listing) mergeRemoved(before []string) {
	after := slices.Collect(strings.Lines(string(l.Text)))
	marks := diff.Lines(before, after)
	var text strings.Builder
	files, lines := make([]int, len(marks)), make([]int, len(marks))
	moved := make([]int, 0, len(after)) // where each line of after ends up
	for row, mark := range marks {
		if mark == diff.Removed {
			text.WriteString(before[0])
		} else {
			line := len(moved)
			text.WriteString(after[line])
			files[row], lines[row] = l.SourceFiles[line], l.SourceLines[line]
			moved = append(moved, row+1)
		}
		if mark != diff.Added {
			before = before[1:]
		}
	}
	l.Text, l.Marks, l.SourceFiles, l.SourceLines = Text(text.String()), string(marks), files, lines
	l.renumber(func(line int) int { return moved[line-1] })
}

// renumber changes every reference to a line of the listing.
func (l *Listing) renumber(moved func(line int) int) {
	move := func(span *LineSpan) { span.First, span.Last = moved(span.First), moved(span.Last) }
	for i := range l.Functions {
		function := &l.Functions[i]
		move(&function.LineSpan)
		for j := range function.Blocks {
			move(&function.Blocks[j].LineSpan)
		}
	}
}

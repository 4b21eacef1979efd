package playground

import (
	"slices"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/mangle"
	"github.com/heddle-ir/heddle/core/sim"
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
	// BriefRemarks asks a pipeline of more than 8 stages for the remarks of the stage shown alone, which is quicker.
	BriefRemarks bool `json:"briefRemarks,omitempty"`
	// Analysis asks for the listing's Facts: "domtree", "loops", "known-bits" or "alias".
	Analysis string `json:"analysis,omitempty"`
	// RewritesOf asks for the listing's Rewrites, of the pass that [Listing.Pass] has counted to. It needs Explain.
	RewritesOf int `json:"rewritesOf,omitempty"`
}

// A Listing is the module at one stage of its way, and what a reader needs to
// find their way in it. Its lines count from 1.
type Listing struct {
	// Stages are all that the build went through, and Stage counts to the one shown.
	Stages []Stage `json:"stages"`
	Stage  int     `json:"stage"`
	Text   Text    `json:"text"`
	// Pipeline names all the passes, with those that a flag such as -O2 has selected.
	Pipeline string `json:"pipeline,omitempty"`
	// Pass counts to the stage shown among the passes, as [Proving.ProveStage] does. It is 0 if that is no pass.
	Pass int `json:"pass,omitempty"`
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
	// Facts and Rewrites are there if the options ask for them.
	Facts    []Fact    `json:"facts,omitempty"`
	Rewrites []Rewrite `json:"rewrites,omitempty"`
	// Demangled has the readable form of each mangled name in Text.
	Demangled map[string]string `json:"demangled,omitempty"`
}

// A Stage is a step of the build, such as outlining, linking or a pass.
type Stage struct {
	Name string `json:"name"`
	// Changed is false if the module is as the stage before left it.
	Changed bool `json:"changed"`
}

// A viewer keeps what a listing needs as the build passes through its stages.
type viewer struct {
	options   ViewOptions
	stages    []Stage
	demangled map[string]string
	// passes has the numbers of the stages that are passes, and expected is how many of those there should be.
	passes   []int
	expected int
	// isHasty lets it skip the stages that will not be shown if the build comes to its end.
	isHasty bool
	// latest is the last stage that has been printed.
	latest numberedListing
	// listed is the module that latest shows, as long as no pass has changed that since.
	listed *ir.Module
	// heard counts the diagnostics of all stages so far.
	heard int
	// values is for a diff.
	values identities
	// shown is the stage to show, or the nearest so far.
	shown *keptStage
	// facts is nil until that stage has been analysed.
	facts    []Fact
	rewrites []Rewrite
}

// A keptStage is a stage as it was, since later ones change the module in place.
type keptStage struct {
	number int
	// before is the stage before, or this one if it is the first.
	before, listing numberedListing
	functions       []Function
	// earlier are the diagnostics of the stages before, and reported its own.
	earlier, reported []Diagnostic
}

func newViewer(options ViewOptions) *viewer {
	return &viewer{options: options, demangled: map[string]string{}, values: identities{numbers: map[ir.Value]int{}}}
}

// beginView builds the module with a viewer looking on. The remarks go into the listing, and not the diagnostics.
func beginView(b *build) task {
	unbuilt := *b
	b.viewer = newViewer(b.request.View)
	b.viewer.hasten(&b.request)
	module := b.module()
	if b.viewer.shown == nil && len(b.viewer.stages) > 0 { // It has failed, and what came before was skipped.
		*b = unbuilt
		b.viewer = newViewer(b.request.View)
		module = b.module()
	}
	if module != nil && !b.request.WebAssembly {
		b.viewer.analyse(module)
	}
	if module != nil && b.request.SPIRV != "" {
		b.viewSPIRV(module)
	}
	if module != nil && b.request.WebAssembly {
		listing, problems := sim.WebAssembly(module)
		if b.report(problems) {
			b.viewer.add("wasm", numberedListing{Listing: listing}, b.response.Diagnostics)
		}
	}
	if b.viewer.shown != nil {
		b.response.Listing = b.viewer.listing(b.request.Files)
		b.response.Listing.Pipeline = b.request.Passes
	}
	b.response.Diagnostics = slices.DeleteFunc(b.response.Diagnostics, isRemark)
	b.response.Passes = Passes()
	return nil
}

// stage marks a point at which the module may be looked at.
func (b *build) stage(name string, module *ir.Module) {
	v := b.viewer
	switch {
	case v == nil || b.reading != nil && b.reading != b.viewedFile():
	case v.maySkip(name):
		v.skip(Stage{Name: name, Changed: true}, b.response.Diagnostics)
		v.demangle(module)
	default:
		v.record(name, module, b.response.Diagnostics)
	}
}

func (b *build) viewedFile() *File {
	return &b.request.Files[min(max(b.viewer.options.File, 0), len(b.request.Files)-1)]
}

// record prints a module as a stage.
func (v *viewer) record(name string, module *ir.Module, reported []Diagnostic) {
	v.add(name, v.list(module), reported)
	if len(v.stages) == v.options.Stage {
		v.analyse(module)
	}
	v.demangle(module)
}

// list prints a module, unless the latest listing will do.
func (v *viewer) list(module *ir.Module) numberedListing {
	if module == v.listed {
		return v.latest
	}
	listing := numberedListing{Listing: asm.List(module, asm.ListOptions{HideDebugInfo: !v.options.DebugInfo})}
	if v.options.Diff {
		listing.identities = map[*ir.Function][]int{}
		for _, f := range module.Funcs {
			listing.identities[f] = v.values.numbered(f)
		}
	}
	return listing
}

// demangle keeps the readable forms of a module's names.
func (v *viewer) demangle(module *ir.Module) {
	for global := range module.Globals() {
		if symbol, isMangled := mangle.Demangle(global.Name()); isMangled {
			v.demangled[readable(global.Name())] = readable(symbol.Text)
		}
	}
}

// add takes in a stage that has been printed. reported has the diagnostics of the whole build so far. It becomes the
// one to show, unless the stage that is asked for has come already.
func (v *viewer) add(name string, listing numberedListing, reported []Diagnostic) {
	kept := &keptStage{before: v.latest, listing: listing, earlier: reported[:v.heard], reported: reported[v.heard:]}
	v.skip(Stage{Name: name, Changed: listing.Text != v.latest.Text}, reported)
	kept.number = len(v.stages)
	v.latest = listing
	if v.shown == nil {
		kept.before = listing
	}
	if v.shown == nil || v.shown.number != v.options.Stage {
		kept.functions = outline(listing.Listing)
		v.shown = kept
	}
}

// skip takes in a stage by its name alone.
func (v *viewer) skip(stage Stage, reported []Diagnostic) {
	v.stages = append(v.stages, stage)
	v.heard = len(reported)
}

// listing returns the stage to show, with the origins of its lines and its remarks.
func (v *viewer) listing(files []File) *Listing {
	l := &Listing{
		Pass:   slices.Index(v.passes, v.shown.number) + 1,
		Stages: v.stages, Stage: v.shown.number, Text: Text(v.shown.listing.Text),
		Functions: v.shown.functions, Demangled: v.demangled, Rewrites: v.rewrites,
	}
	origins := v.shown.listing.Lines
	if v.options.Diff {
		origins = l.mergeRemoved(v.shown.before, v.shown.listing)
	}
	l.addFacts(v.facts)
	places := convert(origins, func(origin asm.Origin) diag.Position { return origin.Range.Position() })
	l.setSources(places, files)
	placer := remarkPlacer{Listing: l, chosen: v.options.Function, places: places}
	placer.place(v.shown.earlier, false)
	placer.place(v.shown.reported, true)
	return l
}

// setSources fills in the origin of each line, where that is one of the files.
func (l *Listing) setSources(places []diag.Position, files []File) {
	indices := make(map[string]int, len(files))
	for i, file := range slices.Backward(files) {
		indices[readable(file.Name)] = i
	}
	l.SourceFiles = make([]int, len(places))
	l.SourceLines = make([]int, len(places))
	for row, at := range places {
		if file, isInput := indices[at.File]; isInput {
			l.SourceFiles[row] = file
			l.SourceLines[row] = at.Line
		}
	}
}

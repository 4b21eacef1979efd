// Package cfront compiles C17 with OpenMP to LLVM IR for x86-64 Linux, and OpenCL C to IR for spir64.
//
// This package only connects the stages, which are in internal/; docs/c.md follows a program through them.
// cfront.go runs the preprocessor, the parser and the checker, and lowering.go turns their tree into IR.
// flags.go reads gcc's flags into a dialect (dialect.go), and foreign.go recognises C++ and Fortran.
// opencl.go connects the same stages for a kernel.
package cfront

import (
	"slices"

	"github.com/heddle-ir/heddle/core/cfront/internal/ast"
	"github.com/heddle-ir/heddle/core/cfront/internal/cpp"
	"github.com/heddle-ir/heddle/core/cfront/internal/openmp"
	"github.com/heddle-ir/heddle/core/cfront/internal/parser"
	"github.com/heddle-ir/heddle/core/cfront/internal/report"
	"github.com/heddle-ir/heddle/core/cfront/internal/sema"
	"github.com/heddle-ir/heddle/core/cfront/internal/token"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// Options are what a command line would say. The zero value is ready to use.
type Options struct {
	// Defines are NAME or NAME=VALUE, as after -D.
	Defines []string
	// IncludeDirs are searched before the built-in headers, as after -I.
	IncludeDirs []string
	// Flags are those of gcc, each argument by itself.
	Flags []string
	// ReadFile returns the text of one of the user's headers.
	ReadFile func(path string) (text string, found bool)
	// IsSerial drops OpenMP's directives. Its functions remain.
	IsSerial bool
	// Keep names a function that is compiled even if it is static and nothing calls it.
	Keep string
	// MarksBools gives each load of a _Bool its range, which a proof needs to know.
	MarksBools bool
	// Stage is shown the module after each step. Later steps change it in place.
	Stage func(name string, module *ir.Module)
}

// Compile returns the IR of a file, or nil if the diagnostics hold an error.
func Compile(file *diag.File, options Options) (module *ir.Module, diagnostics diag.List) {
	if options.Stage == nil {
		options.Stage = func(string, *ir.Module) {}
	}
	d, err := readFlags(options.Flags)
	if err != nil {
		return nil, diag.List{diag.Errorf(diag.Range{}, "%v", err)}
	}
	u := options.read(file, d, len(file.Text) <= largestAbridged)
	if u.isInDoubt() {
		u = options.read(file, d, false)
	}
	if u.log.Errors() == 0 {
		for _, symbol := range u.tree.Definitions {
			if options.Keep != "" && symbol.Name == options.Keep {
				symbol.Flags |= ast.Used
			}
		}
		u.log.Run(func() { module = lowerUnit(u.tree, d, &u.log, options) })
	}
	if u.source != nil {
		u.source.Explain(u.log.List)
	}
	if u.log.Errors() > 0 {
		return nil, explainForeign(file, d.shown(u.log.List))
	}
	return module, d.shown(u.log.List)
}

// largestAbridged is the size of a file up to which the headers are much of the work, and reading it twice is little.
const largestAbridged = 32 << 10

// A reading is one attempt to parse and check a file. After a fatal error it may have no tree, and no source.
type reading struct {
	log        report.Log
	source     *cpp.Preprocessor
	tree       *ast.Unit
	isAbridged bool
}

// read parses a file, with or without the prototypes in our headers that it seems to have no use for.
func (o Options) read(file *diag.File, d *dialect, isAbridged bool) *reading {
	r := &reading{isAbridged: isAbridged}
	r.log.Run(func() {
		r.source = o.preprocessor(file, d, &r.log)
		if isAbridged {
			r.source.Abridge()
		}
		r.tree = parse(file, r.source, o.tokens(r.source), &r.log)
	})
	return r
}

// isInDoubt reports whether the whole headers could give another result. An error may suggest any name in them.
func (r *reading) isInDoubt() bool {
	return r.isAbridged && (r.log.Errors() > 0 || r.source.MissesPrototype())
}

// parse returns the checked tree of a unit. The parser drives: it pulls tokens, and calls the checker.
func parse(file *diag.File, source *cpp.Preprocessor, next func() token.Token, log *report.Log) *ast.Unit {
	checker := sema.New(file, log, source.MacroNames())
	checker.ReadHeader = readHeader
	return parser.Parse(next, checker, openmp.NewExtension())
}

// readHeader returns a checker that has read one of our headers, out of reach of the program's macros and names.
func readHeader(name string) *sema.Checker {
	var log report.Log
	file := diag.NewFile(name, "#include <"+name+">\n")
	source := Options{Defines: []string{"_GNU_SOURCE"}}.preprocessor(file, newDialect(), &log)
	checker := sema.New(file, &log, source.MacroNames())
	parser.Parse(source.Next, checker, openmp.NewExtension())
	return checker
}

// ReadHeaders only preprocesses a file, so that a caller can see what [Options.ReadFile] is asked for.
func ReadHeaders(file *diag.File, options Options) {
	d, err := readFlags(options.Flags)
	if err != nil {
		return
	}
	searchesUsersFiles := len(options.IncludeDirs) > 0 || len(d.includeDirs) > 0 || len(d.includes) > 0
	if !searchesUsersFiles && cpp.IncludesOnlySystemHeaders(file.Text) {
		return
	}
	var log report.Log
	log.Run(func() { drain(options.preprocessor(file, d, &log)) })
}

// drain reads a unit to its end.
func drain(source *cpp.Preprocessor) {
	for source.Next().Kind != token.EOF {
	}
}

func (o Options) preprocessor(file *diag.File, d *dialect, log *report.Log) *cpp.Preprocessor {
	return cpp.New(file, o.preprocessing(d, d.directives()), log)
}

// preprocessing returns the settings of a preprocessor that reads some directives after those of the options.
func (o Options) preprocessing(d *dialect, directives []string) cpp.Options {
	var defines []string
	for _, define := range o.Defines {
		defines = append(defines, cpp.Definition(define))
	}
	return cpp.Options{
		Directives:   append(defines, directives...),
		IncludeDirs:  slices.Concat(o.IncludeDirs, d.includeDirs),
		HasTrigraphs: d.hasTrigraphs(),
		ReadFile:     o.ReadFile,
		Supports:     supports,
	}
}

// features are the names for which __has_feature and __has_extension are true.
var features = []string{
	"c_alignas", "c_alignof", "c_atomic", "c_generic_selections", "c_static_assert", "c_thread_local",
}

// supports answers __has_builtin and its kin.
func supports(query, name string) bool {
	switch query {
	case "__has_builtin":
		return sema.IsBuiltin(name) || parser.IsSpecialForm(name)
	case "__has_attribute", "__has_c_attribute":
		return parser.IsAttribute(name)
	}
	return slices.Contains(features, name)
}

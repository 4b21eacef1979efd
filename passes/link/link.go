// Package link joins modules into one, as llvm-link 22 does.
//
// Each input in turn is resolved against the module built so far, which decides
// the definitions that must come over (resolve.go, comdat.go). Those are then
// copied, and pull in whatever they refer to (move.go). The inputs are only read.
//
// A global is first declared in the output (declare.go), and gets its body later (copy.go,
// metadata.go). Appending variables (append.go) and internalizing (internalize.go) have rules
// of their own. The packages below merge struct types, module flags and targets.
package link

import (
	"cmp"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/link/internal/flags"
	"github.com/heddle-ir/heddle/passes/link/internal/target"
	"github.com/heddle-ir/heddle/passes/link/internal/typemap"
)

// Options are llvm-link's. As there, they leave the first module whole.
type Options struct {
	// Overrides are linked last, and their definitions replace any others.
	Overrides []*ir.Module
	// OnlyNeeded takes from a module only what those before it need.
	OnlyNeeded bool
	// Internalize makes what is taken from later modules internal.
	Internalize bool
	// Explain adds a remark for each decision.
	Explain bool
}

// Modules links verified modules. It returns nil if there is any error.
func Modules(modules []*ir.Module, options Options) (*ir.Module, diag.List) {
	l := &linker{
		out:      &ir.Module{Name: "llvm-link", SourceFilename: "llvm-link"},
		explain:  options.Explain,
		comdats:  map[string]*comdatGroup{},
		retired:  map[ir.Global]bool{},
		rank:     map[*ir.Variable]int{},
		appended: map[*ir.Variable][]*ir.Variable{},
		named:    map[string]*ir.NamedMetadata{},
	}
	l.types = typemap.New(l.remark)
	for n, m := range slices.Concat(modules, options.Overrides) {
		// The overrides are a list of their own, whose first module is also left whole.
		isFirst := n == 0 || n == len(modules)
		l.add(m, mode{
			override:    n >= len(modules),
			onlyNeeded:  options.OnlyNeeded && !isFirst,
			internalize: options.Internalize && !isFirst,
		})
		if l.diags.HasErrors() {
			return nil, l.diags
		}
	}
	l.finish()
	if l.diags.HasErrors() {
		return nil, l.diags
	}
	return l.out, l.diags
}

// A linker holds what lasts from one input to the next. Work that would visit
// all of the output is put off until finish, which keeps linking linear.
type linker struct {
	out     *ir.Module
	types   *typemap.Map
	explain bool
	diags   diag.List

	comdats map[string]*comdatGroup
	// retired are the globals that others have replaced.
	retired map[ir.Global]bool
	// rank orders the variables: each goes where the last input to mention it has it.
	rank     map[*ir.Variable]int
	lastRank int
	// appended has the parts of each appending variable, held by variables that are in no module.
	appended map[*ir.Variable][]*ir.Variable
	named    map[string]*ir.NamedMetadata
	// flags has the module flags of each input that has any.
	flags [][]*ir.MDNode
}

// A mode is how the options apply to one input.
type mode struct{ override, onlyNeeded, internalize bool }

// add links one input into the output.
func (l *linker) add(source *ir.Module, mode mode) {
	l.diags.Add(target.Merge(l.out, source)...)
	l.types.Begin(source.Structs)
	in := newInput(l, source, mode)
	defer in.release()
	in.resolve()
	if !l.diags.HasErrors() {
		in.move()
	}
}

// finish does the work that was put off: it joins lists, erases what was replaced, and merges metadata.
func (l *linker) finish() {
	for list, parts := range l.appended {
		joinParts(list, parts)
	}
	l.out.Erase(func(g ir.Global) bool { return l.retired[g] })
	slices.SortStableFunc(l.out.Vars, func(a, b *ir.Variable) int { return cmp.Compare(l.rank[a], l.rank[b]) })

	var uniquer ir.Uniquer
	l.out.MapMetadata(uniquer.Unique)
	for _, named := range l.out.NamedMetadata {
		seen := map[*ir.MDNode]bool{}
		named.Nodes = slices.DeleteFunc(named.Nodes, func(n *ir.MDNode) bool {
			repeated := seen[n]
			seen[n] = true
			return repeated
		})
	}
	if len(l.flags) > 0 {
		merged, diags := flags.Merge(&uniquer, l.flags)
		l.named[flagsName].Nodes = merged
		l.diags.Add(diags...)
	}
}

func (l *linker) remark(d diag.Diagnostic) {
	if l.explain {
		l.diags.Add(d)
	}
}

// conflict reports that a rule keeps something from joining what an earlier input has.
func (l *linker) conflict(here, earlier diag.Range, subject, rule string) {
	problem := diag.Errorf(here, "%s conflicts with the one at %s: %s", subject, earlier.Position(), rule)
	l.diags.Add(problem.WithNote(earlier, "the other one is here"))
}

// remarkOnChoice says that, of two things with one name, one is kept.
func (l *linker) remarkOnChoice(kept, dropped diag.Range, format string, args ...any) {
	l.remark(diag.Remarkf(kept, format, args...).WithNote(dropped, "this one is dropped"))
}

func spell(g ir.Global) string { return "'@" + g.Name() + "'" }

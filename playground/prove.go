package playground

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/edition"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/prove"
	"github.com/heddle-ir/heddle/core/sim"
	"github.com/heddle-ir/heddle/passes"
)

// Proving holds the settings of [Prove], and of [Opt] when it is to prove its passes.
type Proving struct {
	// ProvePasses asks [Opt] for a proof of each function that a pass has changed.
	ProvePasses bool `json:"provePasses,omitempty"`
	// ProveStage, unless it is 0, limits those proofs to one pass of the pipeline, counted from 1.
	ProveStage int `json:"proveStage,omitempty"`
	// Budget bounds the work on each pair, in millions of the solver's steps. It is 30 by default.
	Budget int64 `json:"budget,omitempty"`
	// Unroll is the most rounds of a loop that a proof looks at. It is 32 by default.
	Unroll int `json:"unroll,omitempty"`
}

// An obligation is a pair that is to be proved.
type obligation struct {
	prove.Pair
	// pass is the one that has made the target, if any has.
	pass string
	// mayKnowCallers says that the pass may have relied on how the rest of the module uses the function.
	mayKnowCallers bool
	// leavesOrderOpen says that the target is C whose result may depend on the order of operands, and the source not.
	leavesOrderOpen bool
}

// A proofTask proves its obligations one after another.
type proofTask struct {
	options     prove.Options
	obligations []obligation
	// proofs has one for each obligation that is done, and running is that of the next, once it has begun.
	proofs  []Proof
	running *prove.Proof
	work    int64
	// versions has the target of each obligation, if the pairs are two versions of one program.
	versions []*ir.Function
}

// stepsPerUnit is how many steps of a program take as long as one unit of a proof's work.
const stepsPerUnit = 16

func newProofTask(b *build) *proofTask {
	options := b.request.proofOptions()
	options.Advise = true
	return &proofTask{options: options}
}

func (p Proving) proofOptions() prove.Options {
	const million, maxBudget, maxUnroll = 1_000_000, 1 << 30, 1 << 16
	return prove.Options{Budget: min(max(p.Budget, 0), maxBudget) * million, Unroll: min(max(p.Unroll, 0), maxUnroll)}
}

// beginProve finds the pairs in one file, or between two.
func beginProve(b *build) task {
	if edition.Starter {
		panic(edition.Lack())
	}
	if len(b.request.Files) > 2 {
		b.fail(errors.New("'prove' takes one file with @src and @tgt, or two whose functions have the same names"))
		return nil
	}
	modules := b.readAll()
	if modules == nil {
		return nil
	}
	t := newProofTask(b)
	t.options.DefinedInputs = !slices.ContainsFunc(b.request.Files, func(f File) bool { return !f.Is(C) })
	for _, pair := range b.pairs(modules) {
		o := obligation{Pair: pair}
		if t.options.DefinedInputs && pair.Target != nil {
			o.leavesOrderOpen = dependsOnOrder(pair.Target) && !dependsOnOrder(pair.Source)
		}
		t.obligations = append(t.obligations, o)
		if len(modules) == 2 {
			// A function that the second file only declares is not proved either.
			t.versions = append(t.versions, cmp.Or(pair.Target, modules[1].Func(pair.Source.Name())))
		}
	}
	if b.response.Status == StatusError {
		return nil
	}
	for i, module := range modules {
		if b.request.Files[i].Is(C) {
			promoteVariables(module)
		}
	}
	return t
}

// pairs returns those of the request's modules, or reports why there are none.
func (b *build) pairs(modules []*ir.Module) []prove.Pair {
	if len(modules) == 2 {
		pairs := prove.PairsByName(modules[0], modules[1])
		if !slices.ContainsFunc(pairs, func(p prove.Pair) bool { return p.Target != nil }) {
			b.fail(errors.New("the two files define no function of the same name"))
		}
		return pairs
	}
	pairs := prove.Pairs(modules[0])
	defined := slices.DeleteFunc(slices.Clone(modules[0].Funcs), func(f *ir.Function) bool {
		return f.IsDeclaration() || f.Name() == "main" || f.Linkage.IsLocal()
	})
	switch {
	case len(pairs) == 0 && len(defined) == 2 && b.request.Files[0].Is(C):
		return []prove.Pair{{Source: defined[0], Target: defined[1]}}
	case len(pairs) == 0:
		const format = "%s: there is nothing to prove; name one function 'src' and another 'tgt'"
		b.fail(fmt.Errorf(format, b.request.Files[0].Name))
	}
	for _, pair := range pairs {
		if pair.Target == nil {
			const format = "'%s' has no '%s' to go with it"
			problem := diag.Errorf(pair.Source.Range, format, pair.Source.Name(), prove.TargetName(pair.Source))
			b.report(diag.List{problem})
		}
	}
	return pairs
}

// A passProver turns each pass of a pipeline into obligations.
type passProver struct {
	task *proofTask
	// before is a copy of the module as the last pass left it, and passes counts those.
	before *ir.Module
	passes int
	only   int
}

// provePasses returns what gathers the obligations of a pipeline that is about to run on a module.
func (b *build) provePasses(module *ir.Module) func(passes.Stage) {
	if edition.Starter {
		panic(edition.Lack())
	}
	p := &passProver{task: newProofTask(b), before: ir.Clone(module), only: b.request.ProveStage}
	b.proofs = p.task
	return p.add
}

func (p *passProver) add(stage passes.Stage) {
	p.passes++
	if p.only != 0 && p.passes != p.only && p.passes != p.only-1 {
		return
	}
	before := p.before
	p.before = ir.Clone(stage.Module)
	if p.passes == p.only-1 {
		return
	}
	seesModule := false
	for _, listed := range passes.List() {
		seesModule = seesModule || listed.Name == stage.Name && listed.OnModule != nil
	}
	hasLocals := false
	for g := range before.Globals() {
		hasLocals = hasLocals || g.Sym().Linkage.IsLocal()
	}
	for _, pair := range prove.PairsByName(before, p.before) {
		if pair.Target != nil && !pair.IsUnchanged() {
			o := obligation{Pair: pair, pass: stage.Name, mayKnowCallers: seesModule && hasLocals}
			p.task.obligations = append(p.task.obligations, o)
			p.task.versions = append(p.task.versions, pair.Target)
		}
	}
}

func (t *proofTask) Step(budget int64) (done bool) {
	for left := budget/stepsPerUnit + 1; left > 0 && len(t.proofs) < len(t.obligations); {
		o := t.obligations[len(t.proofs)]
		if o.Target == nil {
			t.finish(o, prove.Result{Verdict: prove.Unknown, Message: "the second file does not define it"})
			continue
		}
		if t.running == nil {
			t.running = prove.Start(o.Source, o.Target, t.options)
		}
		before := t.running.Work()
		isDone := t.running.Step(left)
		spent := t.running.Work() - before
		t.work += spent
		left -= spent + 1
		if isDone {
			t.finish(o, t.running.Result())
		}
	}
	return len(t.proofs) == len(t.obligations)
}

func (t *proofTask) finish(o obligation, result prove.Result) {
	t.proofs = append(t.proofs, o.proof(result))
	t.running = nil
}

func (t *proofTask) progress() sim.Progress { return sim.Progress{Steps: t.work} }

func (t *proofTask) respond(response *Response) {
	response.Steps = t.work
	response.Proofs = slices.Clone(t.proofs)
	for i, o := range t.obligations[len(t.proofs):] {
		result := prove.Result{Verdict: prove.Unknown, Message: "the proof was stopped"}
		if i == 0 && t.running != nil {
			result = t.running.Result()
		}
		response.Proofs = append(response.Proofs, o.proof(result))
		response.Status = StatusLimit
	}
	noteCallees(response.Proofs, t.versions)
}

// Close ends the proof that is under way.
func (t *proofTask) Close() {
	if t.running != nil {
		t.running.Close()
	}
}

// proof returns the result for an obligation in the form of a response.
func (o obligation) proof(result prove.Result) Proof {
	if result.Verdict == prove.Refuted && o.mayKnowCallers {
		const why = "the function alone is refuted, but the pass may rely on the rest of the module: "
		result = prove.Result{Verdict: prove.Unknown, Message: why + result.Message}
	}
	if result.Verdict == prove.Proved && o.leavesOrderOpen {
		result.Assumptions = append(slices.Clip(result.Assumptions), orderAsLowered)
	}
	nameOf := func(f *ir.Function) string {
		if f.Name() == "" {
			return asm.NewSpeller(f.Module()).Value(f)[1:]
		}
		return readable(f.Name())
	}
	proof := Proof{
		Function: nameOf(o.Source), Pass: o.pass, Place: placeOfRange(o.Source.Range),
		Verdict: ProofVerdict(result.Verdict), Assumptions: convert(result.Assumptions, readable),
		Message: readable(result.Message),
	}
	if o.Target != nil && o.Target.Name() != o.Source.Name() {
		proof.Target = nameOf(o.Target)
	}
	if example := result.Counterexample; example != nil {
		proof.Counterexample = &Counterexample{
			Inputs: convert(example.Inputs, func(input prove.Input) ProofInput {
				return ProofInput{Name: readable(input.Name), Value: readable(input.Value)}
			}),
			Source: convert(example.Source, newProofLine), Target: convert(example.Target, newProofLine),
			SourceChooses: example.SourceChooses,
		}
	}
	for _, advice := range result.Advice {
		proof.Advice = append(proof.Advice, ProofAdvice{
			Message: readable(advice.Message), Assumptions: advice.Assumptions, Place: placeOfRange(advice.Range),
		})
	}
	return proof
}

func newProofLine(line prove.Line) ProofLine {
	return ProofLine{
		Text: readable(line.Text), Value: readable(line.Value), Note: readable(line.Note), Parts: line.Parts,
		Line: line.Range.Position().Line,
	}
}

func placeOfRange(at diag.Range) Place { return newPlace(at.Position(), at) }

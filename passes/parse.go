package passes

import (
	"slices"
	"strconv"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/passes/pass"
)

// maxSteps bounds a pipeline, which repeat<N>(...) could otherwise make endless.
const maxSteps = 1024

// levels are the words that open a group of passes of one level.
var levels = []string{pass.Module: "module", pass.CGSCC: "cgscc", pass.Function: "function"}

// Parse reads a pipeline:
//
//	pipeline = element {"," element}
//	element  = name ["<" option {";" option} ">"] ["(" [pipeline] ")"]
//
// An empty text is the empty pipeline. An error points into the text.
func Parse(text string) (Pipeline, diag.List) {
	p := &parser{file: diag.NewFile("-passes", text), known: List()}
	if strings.TrimSpace(text) == "" {
		return nil, nil
	}
	pipeline := p.pipeline(pass.Module, 0)
	if p.skipSpace(); p.at < len(p.file.Text) {
		p.fail(p.here(), "expected ',' between passes")
	}
	if p.errors != nil {
		return nil, p.errors
	}
	return pipeline, nil
}

// A parser keeps its first error, and reads nothing after it.
type parser struct {
	file   *diag.File
	at     int
	known  []pass.Pass
	errors diag.List
}

// An element is a name with its options, each as the range that spells it.
type element struct {
	name    diag.Range
	options []diag.Range
}

func (p *parser) pipeline(level pass.Level, depth int) (steps Pipeline) {
	for more := true; more; more = p.accept(',') {
		e := p.element()
		if p.accept('(') {
			steps = append(steps, p.group(e, level, depth+1)...)
		} else {
			steps = append(steps, p.step(e, level)...)
		}
		if len(steps) > maxSteps {
			p.fail(e.name, "the pipeline is longer than the limit of %d passes", maxSteps)
		}
	}
	return steps
}

func (p *parser) element() element {
	e := element{name: p.word("the name of a pass")}
	if p.accept('<') {
		for more := true; more; more = p.accept(';') {
			e.options = append(e.options, p.word("an option"))
		}
		p.expect('>')
	}
	return e
}

// group reads what follows "name(".
func (p *parser) group(e element, outer pass.Level, depth int) Pipeline {
	name, level, times := e.name.Text(), outer, 1
	switch inner := slices.Index(levels, name); {
	case depth > diag.MaxNesting:
		p.fail(e.name, "the pipeline is nested deeper than the limit of %d levels", diag.MaxNesting)
		return nil
	case name == "repeat":
		times = p.count(e)
	case inner < 0:
		p.fail(e.name, "'%s' cannot hold passes; only module, cgscc, function and repeat<N> can", name)
	case pass.Level(inner) < outer:
		p.fail(e.name, "%s(...) cannot stand inside %s(...)", name, levels[outer])
	default:
		// These two tune LLVM's caches of analyses, which changes no result.
		level = pass.Level(inner)
		p.options(e, []string{"eager-inv", "no-rerun"})
	}
	if p.accept(')') {
		return nil
	}
	steps := p.pipeline(level, depth)
	p.expect(')')
	return slices.Repeat(steps, min(times, maxSteps/max(len(steps), 1)+1))
}

func (p *parser) count(e element) int {
	if len(e.options) == 1 {
		if n, err := strconv.Atoi(e.options[0].Text()); err == nil && n > 0 {
			return n
		}
	}
	p.fail(e.name, "repeat needs a positive count, as in repeat<2>(...)")
	return 0
}

// step returns the pass that an element names, or nothing.
func (p *parser) step(e element, level pass.Level) Pipeline {
	name := e.name.Text()
	found := slices.IndexFunc(p.known, func(known pass.Pass) bool { return known.Name == name })
	switch {
	case (name == "require" || name == "invalidate") && len(e.options) == 1:
		// Each pass works out its own analyses, so there are none to ask for or drop.
	case found < 0:
		p.fail(e.name, "unknown pass '%s'%s", name, p.suggest(name))
	case p.known[found].Level < level:
		p.fail(e.name, "'%s' is a %s pass, and cannot stand inside %s(...)", name, levels[p.known[found].Level], levels[level])
	default:
		return Pipeline{{p.known[found], p.options(e, p.known[found].Options)}}
	}
	return nil
}

func (p *parser) suggest(name string) string {
	if slices.Contains(levels, name) {
		return "; write " + name + "(...) around passes"
	}
	names := make([]string, len(p.known))
	for i, known := range p.known {
		names[i] = known.Name
	}
	return hint(name, names, "; the passes are: ")
}

// hint suggests the closest name, or else lists all after an introduction.
func hint(word string, names []string, introduction string) string {
	if closest := diag.DidYouMean(word, slices.Values(names)); closest != "" {
		return closest
	}
	return introduction + strings.Join(names, ", ")
}

func (p *parser) options(e element, allowed []string) (options []string) {
	for _, at := range e.options {
		switch option := at.Text(); {
		case slices.Contains(allowed, option):
			options = append(options, option)
		case len(allowed) == 0:
			p.fail(at, "'%s' takes no options", e.name.Text())
		default:
			p.fail(at, "'%s' has no option '%s'%s", e.name.Text(), option, hint(option, allowed, "; it has: "))
		}
	}
	return options
}

const space = " \t\n"

func (p *parser) word(what string) diag.Range {
	p.skipSpace()
	start := p.at
	for p.at < len(p.file.Text) && strings.IndexByte(",;()<>"+space, p.file.Text[p.at]) < 0 {
		p.at++
	}
	if p.at == start {
		p.fail(p.here(), "expected %s", what)
	}
	return p.file.Range(start, p.at)
}

func (p *parser) skipSpace() {
	p.at = len(p.file.Text) - len(strings.TrimLeft(p.file.Text[p.at:], space))
}

func (p *parser) accept(punctuation byte) bool {
	p.skipSpace()
	if p.at == len(p.file.Text) || p.file.Text[p.at] != punctuation {
		return false
	}
	p.at++
	return true
}

func (p *parser) expect(punctuation byte) {
	if !p.accept(punctuation) {
		p.fail(p.here(), "expected '%c'", punctuation)
	}
}

func (p *parser) here() diag.Range { return p.file.Range(p.at, p.at) }

func (p *parser) fail(at diag.Range, format string, args ...any) {
	if p.errors == nil {
		p.errors.Add(diag.Errorf(at, format, args...))
	}
	p.at = len(p.file.Text)
}

package rule

import (
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Set is rules, under the opcode of their source's last instruction. Goroutines may share it.
type Set struct {
	byOpcode [ir.OpFreeze + 1]group
}

// A group is the rules for one opcode, in the order in which they are tried.
type group struct {
	rules []*Rule
	// needs has the signature that each rule needs. Side by side, they are quicker to go through than the rules.
	needs []signature
	// texts are those of rules that are read when the group is first needed. Most programs need few groups.
	texts []string
	once  sync.Once
}

// NewSet indexes some rules.
func NewSet(rules []*Rule) *Set {
	s := &Set{}
	for _, r := range rules {
		g := &s.byOpcode[r.source.Op]
		g.rules = append(g.rules, r)
	}
	return s
}

// Load indexes Heddle's own rules, from the folder "rules". In those files an empty line stands between two rules, and
// none within one. They are not verified here, as a test proves each.
func Load(files fs.FS) *Set {
	opcodes := map[string]ir.Opcode{}
	for op := ir.OpFNeg; op <= ir.OpFreeze; op++ {
		opcodes[op.String()] = op
	}
	s := &Set{}
	paths, _ := fs.Glob(files, "rules/*.ll")
	for _, path := range paths {
		content, _ := fs.ReadFile(files, path)
		for text := range strings.SplitSeq(string(content), "\n\n") {
			if source, _, isRule := strings.Cut(text, "\n  ret "); isRule {
				last := source[strings.LastIndex(source, " = "):]
				g := &s.byOpcode[opcodes[strings.Fields(last)[1]]]
				g.texts = append(g.texts, text)
			}
		}
	}
	return s
}

// prepare makes the group ready for a search.
func (g *group) prepare() {
	if g.texts != nil {
		g.read()
	}
	for _, r := range g.rules {
		g.needs = append(g.needs, r.source.needs())
	}
}

func (g *group) read() {
	file := diag.NewFile("rules", strings.Join(g.texts, "\n"))
	m, problems := asm.Parse(file)
	if !problems.HasErrors() {
		g.rules, problems = rulesOf(file, m)
	}
	if problems != nil {
		panic(problems)
	}
}

// endingIn returns the rules whose source ends in an opcode.
func (s *Set) endingIn(op ir.Opcode) *group {
	g := &s.byOpcode[op]
	g.once.Do(g.prepare)
	return g
}

// Rules returns all the rules.
func (s *Set) Rules() (rules []*Rule) {
	for op := range s.byOpcode {
		rules = slices.Concat(rules, s.endingIn(ir.Opcode(op)).rules)
	}
	return rules
}

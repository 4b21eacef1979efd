// Package reassociate regroups sums, products and chains of and, or and xor.
//
// It ranks each value by how late it is known, after Briggs and Cooper's "Effective Partial Redundancy Elimination",
// and combines the earliest first. So constants meet and fold, what does not change in a loop is computed by itself
// where licm can hoist it, and equal sums look alike to gvn. tree.go takes an expression apart and builds it again.
package reassociate

import (
	"strings"

	"github.com/heddle-ir/heddle/core/analysis"
	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/internal/erase"
	"github.com/heddle-ir/heddle/passes/pass"
)

// Pass is reassociate.
var Pass = pass.Pass{
	Name:        "reassociate",
	Description: "regroup sums and products, so that constants and what a loop does not change come together",
	Preserves:   analysis.ControlFlow,
	OnFunction:  run,
}

func run(c *pass.Context, f *ir.Function) (changed bool) {
	eraser := erase.New(f)
	defer eraser.Settle()
	blocks := cfg.ReversePostorder(f)
	ranks := rank(blocks)
	var roots []*ir.Instr
	for _, b := range blocks {
		for i := range b.Instrs() {
			if family(i) != 0 && i.HasUses() && !isInner(i) {
				roots = append(roots, i)
			} else if c.Wants(pass.Missed) {
				explainFloats(c, i)
			}
		}
	}
	for _, root := range roots {
		t := treeAt(root)
		if len(t.instrs) < 2 {
			continue
		}
		steps := t.plan(ranks)
		if t.follows(steps) {
			continue
		}
		quoted := c.Quote(root)
		ir.ReplaceAllUses(root, t.build(steps, ranks))
		var regrouped string
		if c.Wants(pass.Done) {
			regrouped = spell(c, steps)
		}
		for _, i := range t.instrs {
			eraser.Erase(i)
		}
		c.Madef(root.Range.Or(f.Range), "'%s' is regrouped as %s, with what is known earliest first", quoted, regrouped)
		changed = true
	}
	return changed
}

// ranks says how late each instruction is known. Constants have rank 0, and parameters the few after it.
type ranks map[*ir.Instr]int

// blockRank is the room for the ranks within one block.
const blockRank = 1 << 24

// rank puts arithmetic just after its operands, wherever it stands, and anything else at its own place.
func rank(blocks []*ir.Block) ranks {
	r := ranks{}
	for n, b := range blocks {
		place := (n + 1) * blockRank
		for i := range b.Instrs() {
			place++
			if !i.Op.IsBinary() && !i.Op.IsCast() {
				r[i] = place
				continue
			}
			for _, operand := range i.Operands() {
				r[i] = max(r[i], r.of(operand)+1)
			}
		}
	}
	return r
}

func (r ranks) of(v ir.Value) int {
	switch v := v.(type) {
	case *ir.Instr:
		return r[v]
	case *ir.Param:
		return 1 + v.Index()
	}
	return 0
}

// explainFloats says why two constants in a row of floating-point operations stay apart.
func explainFloats(c *pass.Context, i *ir.Instr) {
	if i.Op != ir.OpFAdd && i.Op != ir.OpFMul || family(i) != 0 || known.FlushesSubnormals(i.Func()) {
		return
	}
	inner := ir.MadeBy(i.Operand(0), i.Op)
	if inner == nil || ir.OnlyUser(inner) != i || inner.Block() != i.Block() {
		return // No flag would make one tree of the two.
	}
	if ir.IsConstant(i.Operand(1)) && ir.IsConstant(inner.Operand(1)) {
		c.Missedf(i.Range, inner, "'%s' is not regrouped: that would change how it rounds; "+
			"'reassoc' and 'nsz' on both operations would allow it", c.Quote(i))
	}
}

// spell returns some steps as a formula that is read from the left.
func spell(c *pass.Context, steps []step) string {
	const most = 8
	var words []string
	for n, s := range steps[:min(len(steps), most)] {
		if n > 0 {
			words = append(words, signs[s.op])
		}
		term := c.Sprintf("%s", s.value)
		if s.times > 1 {
			term = c.Sprintf("%d*%s", s.times, term)
		}
		words = append(words, term)
	}
	if len(steps) > most {
		words = append(words, "...")
	}
	return strings.Join(words, " ")
}

var signs = [...]string{
	ir.OpAdd: "+", ir.OpSub: "-", ir.OpMul: "*", ir.OpFAdd: "+", ir.OpFMul: "*",
	ir.OpAnd: "&", ir.OpOr: "|", ir.OpXor: "^",
}

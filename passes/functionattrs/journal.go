package functionattrs

import (
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A journal applies the verdict on each claim, and keeps it if remarks are wanted.
type journal struct {
	context  *pass.Context
	verdicts map[claim]verdict
}

// A verdict says why a claim holds, or else what stands in its way.
type verdict struct {
	why      string
	obstacle *obstacle
}

func newJournal(c *pass.Context) *journal { return &journal{c, map[claim]verdict{}} }

func (j *journal) explains() bool { return j.context.Explain }

// settle adds a plain attribute if there is no obstacle.
func (j *journal) settle(c claim, o *obstacle, why string) {
	if o != nil {
		j.refute(c, o)
		return
	}
	c.setAttrs(c.attrs().WithKinds(c.kind))
	j.confirm(c, why)
}

func (j *journal) confirm(c claim, why string) {
	if j.explains() {
		j.verdicts[c] = verdict{why: why}
	}
}

// refute records an obstacle, linked to the one behind it. That one is on
// record already, as callees come first, so no chain is a circle.
func (j *journal) refute(c claim, o *obstacle) {
	if !j.explains() {
		return
	}
	if o.last == nil {
		o.last = o
		if o.next = j.behind(o.inherits); o.next != nil {
			o.last, o.distance = o.next.last, o.next.distance+1
		}
	}
	j.verdicts[c] = verdict{obstacle: o}
}

// behind returns why a claim does not hold, or nil if there is nothing to add.
func (j *journal) behind(c claim) *obstacle {
	if known := j.verdicts[c].obstacle; known != nil || c.subject == nil {
		return known
	}
	o := unexamined(c)
	if o != nil {
		o.last = o
	}
	return o
}

// unexamined returns why there is no verdict on a claim.
func unexamined(c claim) *obstacle {
	f := c.function()
	attr, has := c.attrs().Get(c.kind)
	var whole *obstacle
	if whole = findExemption(f); whole == nil {
		whole = findRival(f)
	}
	switch _, isParam := c.subject.(*ir.Param); {
	case has && (c.kind == ir.AttrMemory || c.kind == ir.AttrCaptures):
		return inHeader(f, "is declared %s", attr)
	case has:
		return nil
	case f.IsDeclaration():
		return inHeader(f, "is declared without %s", wanted(c.kind))
	case whole == nil:
		return inHeader(f, "is part of the same recursion")
	case isParam:
		whole.phrase = "belongs to a function that " + whole.phrase
	}
	return whole
}

// wanted names the attribute that would have removed an obstacle.
func wanted(kind ir.AttrKind) string {
	switch kind {
	case ir.AttrMemory:
		return "memory(...)"
	case ir.AttrCaptures:
		return "captures(none)"
	}
	return kind.String()
}

package inline

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// A relocator gives the copies of one call's body debug information which says that they are inlined at that call.
type relocator struct {
	// site is the place of the call. If it is nil, the caller has no use for the callee's places.
	site *ir.MDNode
	// made has the node that stands for each of the callee's.
	made map[*ir.MDNode]*ir.MDNode
}

func newRelocator(call *ir.Instr) *relocator {
	r := &relocator{made: map[*ir.MDNode]*ir.MDNode{}}
	if place := call.Metadata.Get("dbg"); place != nil {
		r.site = duplicate(place)
		r.site.Distinct = true // Two calls on one line and column are still two.
	}
	return r
}

func duplicate(node *ir.MDNode) *ir.MDNode {
	copied := *node
	copied.Operands = slices.Clone(node.Operands)
	return &copied
}

// move renews the debug information of an instruction, whose records must be copies too.
func (r *relocator) move(i *ir.Instr) {
	place := r.site
	if own := i.Metadata.Get("dbg"); own != nil {
		place = r.place(own)
	}
	if i.Op != ir.OpAlloca || r.site == nil {
		i.Metadata.Set("dbg", place)
	}
	for _, kind := range []string{"llvm.loop", "DIAssignID"} {
		if node := i.Metadata.Get(kind); node != nil {
			i.Metadata.Set(kind, r.identity(node))
		}
	}
	if r.site == nil {
		i.Records = nil
		i.Metadata.Set("DIAssignID", nil)
	}
	for _, record := range i.Records {
		r.moveAll(record.Args)
	}
}

// moveAll renews the places and the assignments among some operands of metadata.
func (r *relocator) moveAll(operands []ir.Metadata) {
	for n, operand := range operands {
		switch node, _ := operand.(*ir.MDNode); {
		case node == nil:
		case node.Kind == "DILocation":
			operands[n] = r.place(node)
		case node.Kind == "DIAssignID":
			operands[n] = r.identity(node)
		}
	}
}

// place returns a place with the call at the far end of its chain of "inlinedAt".
func (r *relocator) place(node *ir.MDNode) *ir.MDNode {
	if r.site == nil {
		return nil
	}
	var chain []*ir.MDNode
	for link := node; link != nil && r.made[link] == nil; link = link.NodeField("inlinedAt") {
		chain = append(chain, link)
		r.made[link] = duplicate(link)
	}
	for _, link := range chain {
		outer := r.site
		if next := link.NodeField("inlinedAt"); next != nil {
			outer = r.made[next]
		}
		r.made[link].SetField("inlinedAt", outer)
	}
	return r.made[node]
}

// identity returns a new node in place of one that names a loop or an assignment.
func (r *relocator) identity(node *ir.MDNode) *ir.MDNode {
	if r.made[node] != nil {
		return r.made[node]
	}
	copied := duplicate(node)
	r.made[node] = copied
	if len(copied.Operands) > 0 && copied.Operands[0] == ir.Metadata(node) {
		copied.Operands[0] = copied
	}
	if r.site == nil {
		copied.Operands = slices.DeleteFunc(copied.Operands, func(operand ir.Metadata) bool {
			inner, _ := operand.(*ir.MDNode)
			return inner != nil && inner.Kind == "DILocation"
		})
	}
	r.moveAll(copied.Operands)
	return copied
}

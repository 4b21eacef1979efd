package link

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
)

// node returns the copy of a source node. Equal copies are merged at the end of the link.
func (in *input) node(root *ir.MDNode) *ir.MDNode {
	// A chain of nodes may be as long as the module, so this does not recurse.
	var unfinished []*ir.MDNode
	begin := func(n *ir.MDNode) *ir.MDNode {
		if in.nodes[n] == nil {
			operands := slices.Clone(n.Operands)
			in.nodes[n] = &ir.MDNode{Kind: n.Kind, Distinct: n.Distinct, Operands: operands, Range: n.Range}
			unfinished = append(unfinished, in.nodes[n])
		}
		return in.nodes[n]
	}
	copied := begin(root)
	for len(unfinished) > 0 {
		operands := pop(&unfinished).Operands
		for i, operand := range operands {
			if child, ok := operand.(*ir.MDNode); ok {
				operands[i] = begin(child)
			} else {
				operands[i] = in.metadata(operand)
			}
		}
	}
	return copied
}

// metadata returns the copy of source metadata, which is null for a global that stays behind.
func (in *input) metadata(md ir.Metadata) ir.Metadata {
	switch md := md.(type) {
	case *ir.MDNode:
		return in.node(md)
	case *ir.MDValue:
		if v := in.value(md.Value()); v != nil {
			return ir.NewMDValue(v)
		}
		return nil
	}
	return md
}

func (in *input) attachments(list ir.Attachments) ir.Attachments {
	return mapList(list, func(a ir.Attachment) ir.Attachment {
		return ir.Attachment{Kind: a.Kind, Node: in.node(a.Node)}
	})
}

func mapList[T any](list []T, f func(T) T) []T {
	mapped := slices.Clone(list)
	for i, item := range list {
		mapped[i] = f(item)
	}
	return mapped
}

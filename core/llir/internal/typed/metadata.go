package typed

import (
	"slices"
	"strings"

	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"

	"github.com/heddle-ir/heddle/core/ir"
)

// droppedKinds are the attachments whose form has changed since LLVM 14, or that serve debug information.
var droppedKinds = []string{"annotation", "DIAssignID", "heapallocsite"}

func isDebugInfo(md ir.Metadata) bool {
	n, ok := md.(*ir.MDNode)
	return ok && n.Kind != ""
}

func (e *exporter) attachments(list ir.Attachments) llvm.Metadata {
	var made llvm.Metadata
	for _, a := range list {
		if !isDebugInfo(a.Node) && !slices.Contains(droppedKinds, a.Kind) {
			made = append(made, &metadata.Attachment{Name: a.Kind, Node: e.tuple(a.Node)})
		}
	}
	return made
}

func (e *exporter) namedMetadata(named *ir.NamedMetadata) {
	if strings.HasPrefix(named.Name, "llvm.dbg.") {
		return
	}
	made := &metadata.NamedDef{Name: named.Name}
	for _, n := range named.Nodes {
		if named.Name == "llvm.module.flags" {
			n = oldModuleFlag(n)
		}
		if !isDebugInfo(n) {
			made.Nodes = append(made.Nodes, e.tuple(n))
		}
	}
	e.out.NamedMetadataDefs[named.Name] = made
}

// oldModuleFlag replaces the behaviour "min", which came with LLVM 15, by the one that such flags had.
func oldModuleFlag(flag *ir.MDNode) *ir.MDNode {
	const errorOnConflict, takeMax, takeMin = 1, 7, 8
	if ir.ValueOf(flag.Operands[0]) != ir.Int(ir.I32, takeMin) {
		return flag
	}
	behaviour := int64(errorOnConflict)
	if flag.Operands[1] == ir.MDString("PIC Level") {
		behaviour = takeMax
	}
	return ir.Tuple(ir.NewMDValue(ir.Int(ir.I32, behaviour)), flag.Operands[1], flag.Operands[2])
}

// tuple converts a tuple and those that it reaches, less their debug information.
func (e *exporter) tuple(root *ir.MDNode) *metadata.Tuple {
	var pending []*ir.MDNode
	reference := func(n *ir.MDNode) *metadata.Tuple {
		if e.tuples[n] == nil {
			e.tuples[n] = &metadata.Tuple{MetadataID: metadata.MetadataID(len(e.tuples)), Distinct: n.Distinct}
			e.out.MetadataDefs = append(e.out.MetadataDefs, e.tuples[n])
			pending = append(pending, n)
		}
		return e.tuples[n]
	}
	made := reference(root)
	for len(pending) > 0 {
		n := pending[0]
		pending = pending[1:]
		for i, md := range n.Operands {
			// Weights that come from llvm.expect have said so only since LLVM 19.
			isOrigin := i == 1 && md == ir.MDString("expected") && n.Operands[0] == ir.MDString("branch_weights")
			if !isOrigin && !isDebugInfo(md) {
				e.tuples[n].Fields = append(e.tuples[n].Fields, e.field(md, reference))
			}
		}
	}
	return made
}

// field converts an operand of a tuple. It leaves the conversion of a node to its caller, which may put it
// off.
func (e *exporter) field(md ir.Metadata, tuple func(*ir.MDNode) *metadata.Tuple) metadata.Field {
	switch md := md.(type) {
	case *ir.MDNode:
		return tuple(md)
	case ir.MDString:
		return &metadata.String{Value: string(md)}
	}
	if v := ir.ValueOf(md); v != nil {
		return e.value(v)
	}
	return metadata.Null
}

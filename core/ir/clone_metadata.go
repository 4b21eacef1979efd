package ir

import "slices"

func (c *Cloner) record(record *DebugRecord) *DebugRecord {
	clone := &DebugRecord{Kind: record.Kind, Args: make([]Metadata, len(record.Args)), Range: record.Range}
	for n, arg := range record.Args {
		clone.Args[n] = c.metadata(arg)
	}
	return clone
}

func (c *Cloner) metadata(md Metadata) Metadata {
	switch md := md.(type) {
	case *MDNode:
		return c.node(md)
	case *MDValue:
		return NewMDValue(c.value(md.Value()))
	}
	return md
}

// node returns the copy of root. It does not recurse, since a chain of nodes may be as long as the module.
func (c *Cloner) node(root *MDNode) *MDNode {
	clone := c.beginNode(root)
	for len(c.unfinished) > 0 {
		last := len(c.unfinished) - 1
		operands := c.unfinished[last].Operands
		c.unfinished = c.unfinished[:last]
		for n, operand := range operands {
			if child, isNode := operand.(*MDNode); isNode {
				operands[n] = c.beginNode(child)
			} else {
				operands[n] = c.metadata(operand)
			}
		}
	}
	return clone
}

// beginNode returns the copy of n, whose operands may be still to do.
func (c *Cloner) beginNode(n *MDNode) *MDNode {
	// Only a DIArgList holds local values, so only that differs between two versions of a function.
	holdsLocals := n.Kind == "DIArgList"
	if !holdsLocals {
		if c.staysInModule && !c.ownNodes[n] {
			return n
		}
		if clone := c.nodes[n]; clone != nil {
			return clone
		}
	}
	clone := &MDNode{Kind: n.Kind, Distinct: n.Distinct, Operands: slices.Clone(n.Operands), Range: n.Range}
	c.nodes[n] = clone
	c.unfinished = append(c.unfinished, clone)
	return clone
}

// localKinds are the kinds of node, tuples among them, that may belong to one function.
var localKinds = []string{"", "DILocation", "DILexicalBlock", "DILexicalBlockFile", "DILocalVariable", "DILabel"}

// nodesOwnedBy returns the nodes that a second function cannot share with f: its subprogram, its
// DIAssignIDs, its distinct tuples such as those of loops, and the local nodes that lead to any of those.
func nodesOwnedBy(f *Function) map[*MDNode]bool {
	subprogram := f.Metadata.Get("dbg")
	// Go down from the function's nodes, and note the way back up.
	holders := map[*MDNode][]*MDNode{}
	seen := map[*MDNode]bool{}
	var found []*MDNode
	for pending := nodesUsedBy(f); len(pending) > 0; pending = pending[1:] {
		n := pending[0]
		if seen[n] {
			continue
		}
		seen[n] = true
		if n == subprogram || n.Kind == "DIAssignID" || n.Kind == "" && n.Distinct {
			found = append(found, n)
		} else if !slices.Contains(localKinds, n.Kind) {
			continue
		}
		for _, operand := range n.Operands {
			if child, isNode := operand.(*MDNode); isNode {
				holders[child] = append(holders[child], n)
				pending = append(pending, child)
			}
		}
	}
	owned := map[*MDNode]bool{}
	for ; len(found) > 0; found = found[1:] {
		if n := found[0]; !owned[n] {
			owned[n] = true
			found = append(found, holders[n]...)
		}
	}
	return owned
}

// nodesUsedBy returns the nodes that f and its instructions refer to directly.
func nodesUsedBy(f *Function) (nodes []*MDNode) {
	add := func(md Metadata) {
		if n, isNode := md.(*MDNode); isNode {
			nodes = append(nodes, n)
		}
	}
	for _, attachment := range f.Metadata {
		add(attachment.Node)
	}
	for i := range f.Instrs() {
		for _, attachment := range i.Metadata {
			add(attachment.Node)
		}
		for _, record := range i.Records {
			for _, arg := range record.Args {
				add(arg)
			}
		}
		for _, operand := range i.Operands() {
			if arg, isMetadata := operand.(MetadataArg); isMetadata {
				add(arg.Metadata)
			}
		}
	}
	return nodes
}

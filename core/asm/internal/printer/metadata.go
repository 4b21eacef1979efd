package printer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/internal/debuginfo"
	"github.com/heddle-ir/heddle/core/internal/spell"
	"github.com/heddle-ir/heddle/core/ir"
)

// A nodeTable numbers metadata nodes as they are first mentioned, each followed by all that it reaches.
type nodeTable struct {
	inOrder []*ir.MDNode
	slots   map[*ir.MDNode]int32
	stack   []ir.Metadata
	// defined counts the definitions that are printed.
	defined uint64
}

// isInline reports whether a node is written out wherever it is used.
func isInline(n *ir.MDNode) bool { return n.Kind == "DIExpression" || n.Kind == "DIArgList" }

// hides reports whether md is debug information that is left out.
func (p *Printer) hides(md ir.Metadata) bool {
	n, _ := md.(*ir.MDNode)
	return p.HideDebugInfo && n != nil && n.Kind != ""
}

// reach numbers a node, if it is new, and those below it. The order is a preorder, with a stack since debug
// information makes long chains.
func (p *Printer) reach(root *ir.MDNode) {
	t := &p.nodes
	if t.slots == nil {
		t.slots = map[*ir.MDNode]int32{}
	}
	t.stack = append(t.stack, root)
	for len(t.stack) > 0 {
		n, _ := pop(&t.stack).(*ir.MDNode)
		if n == nil || isInline(n) || p.hides(n) {
			continue
		}
		if _, seen := t.slots[n]; !seen {
			t.slots[n] = int32(len(t.inOrder))
			t.inOrder = append(t.inOrder, n)
			t.stack = pushOperands(t.stack, n)
		}
	}
}

// pushOperands pushes the operands of n so that they pop in the order in which LLVM holds them.
func pushOperands(stack []ir.Metadata, n *ir.MDNode) []ir.Metadata {
	start := len(stack)
	schema := schemaOf(n)
	if schema == nil || len(schema.Fields) == 0 {
		stack = append(stack, n.Operands...)
	} else {
		for _, index := range schema.Numbering {
			md := n.Operands[index]
			if list, _ := md.(*ir.MDNode); list != nil && schema.Fields[index].Form == debuginfo.List {
				stack = append(stack, list.Operands...)
			} else if md != nil {
				stack = append(stack, md)
			}
		}
	}
	slices.Reverse(stack[start:])
	return stack
}

// schemaOf returns nil for a tuple, and for a node that does not fit its kind.
func schemaOf(n *ir.MDNode) *debuginfo.Schema {
	if n.Kind == "" {
		return nil
	}
	if schema := debuginfo.Lookup(n.Kind); schema != nil && len(schema.Fields) == len(n.Operands) {
		return schema
	}
	return nil
}

// metadata prints metadata as an operand.
func (p *Printer) metadata(md ir.Metadata) {
	switch md := md.(type) {
	case *ir.MDNode:
		p.nodeReference(md)
	case ir.MDString:
		p.char('!')
		p.quoted(string(md))
	case ir.MDInt:
		p.number(uint64(md))
	default:
		if v := ir.ValueOf(md); v != nil {
			p.typed(v)
		} else {
			p.text("null")
		}
	}
}

// nodeReference prints !7, numbering the node if this is its first mention.
func (p *Printer) nodeReference(n *ir.MDNode) {
	switch {
	case n == nil:
		p.text("null")
	case n.Kind == "DIExpression":
		p.debugExpression(n)
	case n.Kind == "DIArgList":
		p.argList(n)
	case p.brief || p.hides(n):
		p.text("!{...}")
	default:
		slot, seen := p.nodes.slots[n]
		if !seen {
			slot = int32(len(p.nodes.inOrder))
			p.reach(n)
		}
		p.char('!')
		p.number(uint64(slot))
	}
}

// argList prints !DIArgList(i32 %x, i32 %y).
func (p *Printer) argList(n *ir.MDNode) {
	p.text("!DIArgList(")
	for index, md := range n.Operands {
		p.comma(index)
		p.typed(ir.ValueOf(md))
	}
	p.char(')')
}

// nodeDefinition prints !7 = distinct !{...}, or a specialised node. Nodes must come in the order of their
// numbers.
func (p *Printer) nodeDefinition(n *ir.MDNode) {
	p.origin = n.Range
	p.char('!')
	p.number(p.nodes.defined)
	p.nodes.defined++
	p.text(" = ")
	p.textIf(n.Distinct, "distinct ")
	p.char('!')
	p.text(n.Kind)
	if schema := schemaOf(n); schema != nil {
		p.fields(n, schema)
	} else {
		metadataList(p, n.Operands)
	}
}

// metadataList prints {a, b}, less what is hidden.
func metadataList[M ir.Metadata](p *Printer, elements []M) {
	p.char('{')
	shown := 0
	for _, md := range elements {
		if !p.hides(md) {
			p.comma(shown)
			p.metadata(md)
			shown++
		}
	}
	p.char('}')
}

func (p *Printer) shownNamedMetadata() []*ir.NamedMetadata {
	return slices.DeleteFunc(slices.Clone(p.module.NamedMetadata), func(named *ir.NamedMetadata) bool {
		return p.HideDebugInfo && strings.HasPrefix(named.Name, "llvm.dbg.")
	})
}

func (p *Printer) namedMetadata(named *ir.NamedMetadata) {
	p.origin = named.Range
	p.metadataName(named.Name)
	p.text(" = !")
	metadataList(p, named.Nodes)
}

// metadataName has escapes in place of quotes.
func (p *Printer) metadataName(name string) {
	p.char('!')
	for n := range len(name) {
		if c := name[n]; spell.IsNameByte(c) && (n > 0 || !spell.IsDigit(c)) {
			p.char(c)
		} else {
			p.out = spell.AppendEscape(p.out, c)
		}
	}
}

// attachments prints each "!kind !7" after a separator, in LLVM's order of kinds.
func (p *Printer) attachments(list ir.Attachments, separator string) {
	for _, attachment := range p.kinds.sorted(list) {
		if !p.hides(attachment.Node) {
			p.text(separator)
			p.metadataName(attachment.Kind)
			p.char(' ')
			p.nodeReference(attachment.Node)
		}
	}
}

// fixedKinds are the kinds of attachment that LLVM knows, in its order.
const fixedKinds = `dbg tbaa prof fpmath range tbaa.struct invariant.load alias.scope noalias nontemporal
	llvm.mem.parallel_loop_access nonnull dereferenceable dereferenceable_or_null make.implicit unpredictable
	invariant.group align llvm.loop type section_prefix absolute_symbol associated callees irr_loop llvm.access.group
	callback llvm.preserve.access.index vcall_visibility noundef annotation nosanitize func_sanitize exclude memprof
	callsite kcfi_type pcsections DIAssignID coro.outside.frame mmra noalias.addrspace callee_type nofree captures
	alloc_token implicit.ref`

// A kindOrder ranks the fixed kinds of attachment, and then the others as they appear.
type kindOrder struct {
	ranks   map[string]int
	scratch ir.Attachments
}

func (k *kindOrder) rank(kind string) int {
	if k.ranks == nil {
		k.ranks = map[string]int{}
		for fixed := range strings.FieldsSeq(fixedKinds) {
			k.ranks[fixed] = len(k.ranks)
		}
	}
	rank, known := k.ranks[kind]
	if !known {
		rank = len(k.ranks)
		k.ranks[kind] = rank
	}
	return rank
}

// sorted returns a list in order. The result holds until the next call.
func (k *kindOrder) sorted(list ir.Attachments) ir.Attachments {
	if len(list) == 0 || len(list) == 1 && list[0].Kind == "dbg" {
		return list
	}
	// A new kind gets its rank in the order of the list, and not in that in which the sort compares.
	for _, attachment := range list {
		k.rank(attachment.Kind)
	}
	k.scratch = append(k.scratch[:0], list...)
	byRank := func(a, b ir.Attachment) int { return cmp.Compare(k.rank(a.Kind), k.rank(b.Kind)) }
	slices.SortStableFunc(k.scratch, byRank)
	return k.scratch
}

package sroa

import (
	"slices"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/passes/mem2reg"
)

// opFragment is DW_OP_LLVM_fragment, which an offset and a size in bits follow.
const opFragment = ir.MDInt(0x1000)

// fragments remembers what allocas were cut into, until one sweep tells their #dbg_declare records.
type fragments struct {
	// named has the alloca that some metadata referred to before it was erased.
	named map[ir.Metadata]*ir.Instr
	cuts  map[*ir.Instr]cutting
}

// A cutting is an alloca's size and pieces.
type cutting struct {
	size   int64
	pieces []*piece
}

// note remembers the pieces of an alloca that is about to be erased.
func (f *fragments) note(s *survey, pieces []*piece) {
	if f.cuts == nil {
		f.named = map[ir.Metadata]*ir.Instr{}
		f.cuts = map[*ir.Instr]cutting{}
	}
	f.cuts[s.alloca] = cutting{size: s.size, pieces: pieces}
	for _, md := range s.alloca.InMetadata() {
		f.named[md] = s.alloca
	}
}

// describe replaces the declaration of each alloca that was cut by one for each piece.
func (f *fragments) describe(function *ir.Function) {
	defer func() { *f = fragments{} }()
	if len(f.named) == 0 {
		return
	}
	for i := range function.Instrs() {
		var records []*ir.DebugRecord
		for _, record := range i.Records {
			if alloca := f.named[record.Args[0]]; alloca != nil && record.Kind == ir.RecordDeclare {
				records = append(records, f.declarePieces(record, alloca)...)
			} else {
				records = append(records, record)
			}
		}
		i.Records = records
	}
}

// declarePieces cuts a declaration. One whose expression does more than name a fragment is left without an address.
func (f *fragments) declarePieces(whole *ir.DebugRecord, alloca *ir.Instr) (records []*ir.DebugRecord) {
	expression := whole.Args[2].(*ir.MDNode).Operands
	// The alloca holds these bits of the variable.
	bits := span{end: 8 * f.cuts[alloca].size}
	if declared := int64(mem2reg.DeclaredBits(whole)); declared > 0 {
		bits.end = declared
	}
	if len(expression) == 3 && expression[0] == opFragment {
		first, _ := expression[1].(ir.MDInt)
		bits = span{start: int64(first), end: int64(first) + bits.end}
	} else if len(expression) > 0 {
		return []*ir.DebugRecord{whole}
	}
	for _, p := range f.finalPieces(alloca, 0) {
		part := span{start: bits.start + 8*p.start, end: bits.start + 8*p.end}.clippedTo(bits)
		if part.size() <= 0 {
			continue
		}
		record := &ir.DebugRecord{Kind: ir.RecordDeclare, Args: slices.Clone(whole.Args), Range: whole.Range}
		record.Args[0] = ir.NewMDValue(p.alloca)
		if part != bits {
			fragment := []ir.Metadata{opFragment, ir.MDInt(part.start), ir.MDInt(part.size())}
			record.Args[2] = &ir.MDNode{Kind: "DIExpression", Operands: fragment}
		}
		records = append(records, record)
	}
	return records
}

// finalPieces returns the pieces of an alloca, and of those that were cut again, as if it started at an offset.
func (f *fragments) finalPieces(alloca *ir.Instr, offset int64) (final []piece) {
	for _, p := range f.cuts[alloca].pieces {
		if _, isCut := f.cuts[p.alloca]; isCut {
			final = append(final, f.finalPieces(p.alloca, offset+p.start)...)
		} else {
			final = append(final, piece{span: span{start: offset + p.start, end: offset + p.end}, alloca: p.alloca})
		}
	}
	return final
}

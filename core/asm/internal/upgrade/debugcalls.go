package upgrade

import (
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/internal/debuginfo"
	"github.com/heddle-ir/heddle/core/ir"
)

// debugIntrinsics are the functions whose calls became debug records in LLVM 19.
var debugIntrinsics = map[string]ir.RecordKind{
	"llvm.dbg.value": ir.RecordValue, "llvm.dbg.addr": ir.RecordValue, "llvm.dbg.declare": ir.RecordDeclare,
	"llvm.dbg.assign": ir.RecordAssign, "llvm.dbg.label": ir.RecordLabel,
}

// debugCalls turns the calls of f into records.
func debugCalls(f *ir.Function, kind ir.RecordKind) diag.List {
	var diags diag.List
	for _, call := range callsOf(f) {
		args := call.Args()
		if kind == ir.RecordValue && len(args) == 4 { // until LLVM 6, with an offset
			if !ir.IsZero(args[1]) {
				call.Erase()
				continue
			}
			args = slices.Delete(args, 1, 2)
		}
		record := newRecord(call, kind, args)
		if record == nil {
			diags.Add(diag.Errorf(call.Range, "this call cannot become a #%s record, which takes %d metadata arguments",
				kind, kind.NumArgs()-1))
			continue
		}
		if expression, ok := record.Args[min(2, len(args))].(*ir.MDNode); ok && f.Name() == "llvm.dbg.addr" {
			deref, _ := debuginfo.Operations.Value("DW_OP_deref")
			record.Args[2] = &ir.MDNode{Kind: expression.Kind, Operands: append(slices.Clip(expression.Operands), ir.MDInt(deref))}
		}
		call.Records = append(call.Records, record)
		call.Erase()
	}
	return diags
}

func newRecord(call *ir.Instr, kind ir.RecordKind, args []ir.Value) *ir.DebugRecord {
	record := &ir.DebugRecord{Kind: kind, Range: call.Range}
	for _, arg := range args {
		if wrapped, ok := arg.(ir.MetadataArg); ok {
			record.Args = append(record.Args, wrapped.Metadata)
		}
	}
	if record.Args = append(record.Args, nil); len(record.Args) != kind.NumArgs() {
		return nil
	}
	if location := call.Metadata.Get("dbg"); location != nil {
		record.Args[len(record.Args)-1] = location
	}
	return record
}

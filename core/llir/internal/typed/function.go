package typed

import (
	"slices"

	llvm "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// declareFunction returns nil for an intrinsic whose calls all go away.
func (e *exporter) declareFunction(f *ir.Function) *llvm.Func {
	if isIntrinsic(f) {
		return e.declareIntrinsic(f)
	}
	made := &llvm.Func{
		Parent:      e.out,
		Sig:         e.signatureOf(f),
		CallingConv: e.convention(f.Conv),
		GC:          f.GC,
		ReturnAttrs: e.resultAttrs(f.Attrs.Result),
		FuncAttrs:   e.functionAttrs(f.Attrs.Fn),
	}
	made.SetName(f.Name())
	for n, param := range f.Params {
		made.Params = append(made.Params, &llvm.Param{Typ: made.Sig.Params[n], Attrs: e.paramAttrs(param.Attrs())})
		e.values[param] = made.Params[n]
	}
	// The blocks are made now, since any global may take the address of one.
	for _, b := range f.Blocks {
		e.values[b] = made.NewBlock("")
	}
	return made
}

func (e *exporter) defineFunction(f *ir.Function, made *llvm.Func) {
	made.Personality = e.optional(f.Operand(ir.PersonalityOperand), nil)
	made.Prefix = e.optional(f.Operand(ir.PrefixOperand), nil)
	made.Prologue = e.optional(f.Operand(ir.PrologueOperand), nil)
	if f.IsDeclaration() {
		return
	}
	e.names = map[string]bool{}
	for _, param := range f.Params {
		e.name(param, param.Name())
	}
	// In this order a value comes before its uses, but for those in phis and in unreachable code.
	reachable := cfg.Reachable(f)
	unreachable := slices.DeleteFunc(slices.Clone(f.Blocks), func(b *ir.Block) bool { return reachable[b.ID()] })
	for _, b := range append(cfg.ReversePostorder(f), unreachable...) {
		e.name(b, b.Name())
		e.block = e.blockOf(b)
		for i := range b.Instrs() {
			e.at = i.Range.Or(f.Range)
			e.instr(i)
		}
	}
	for _, b := range f.Blocks {
		for phi := range b.Phis() {
			e.incoming(phi)
		}
	}
}

// name leaves a value to be numbered if another has its name.
func (e *exporter) name(v ir.Value, name string) {
	if named, ok := e.values[v].(value.Named); ok && !e.names[name] {
		named.SetName(name)
		e.names[name] = true
	}
}

func (e *exporter) blockOf(v ir.Value) *llvm.Block { return e.values[v].(*llvm.Block) }

// incoming fills in a phi, once all values exist. A cast that an entry needs goes at the end of its
// predecessor.
func (e *exporter) incoming(phi *ir.Instr) {
	made := e.values[phi].(*llvm.InstPhi)
	// Two edges from one block must bring the very same cast.
	from := map[*ir.Block]value.Value{}
	for v, pred := range phi.Incoming() {
		e.block = e.blockOf(pred)
		if from[pred] == nil {
			before := len(e.block.Insts)
			from[pred] = e.value(v)
			wasCast := len(e.block.Insts) > before
			e.require(!wasCast || pred.Last().Op != ir.OpCatchSwitch,
				"a phi of an address that comes through a 'catchswitch'")
		}
		made.Incs = append(made.Incs, llvm.NewIncoming(from[pred], e.block))
	}
}

func (e *exporter) value(v ir.Value) value.Value { return e.valueAs(v, e.typ(v.Type())) }

// valueAs returns an operand with a type that may differ from its own in what pointers point to.
func (e *exporter) valueAs(v ir.Value, t types.Type) value.Value {
	switch v := v.(type) {
	case ir.Constant:
		return e.constantAs(v, t)
	case ir.MetadataArg:
		e.require(!isDebugInfo(v.Metadata), "debug information as an argument")
		return &metadata.Value{Value: e.field(v.Metadata, e.tuple)}
	case *ir.InlineAsm:
		e.require(!v.CanUnwind, "inline assembly that can unwind")
		return &llvm.InlineAsm{
			Typ:          t,
			Asm:          v.Code,
			Constraint:   v.Constraints,
			SideEffect:   v.SideEffect,
			AlignStack:   v.AlignStack,
			IntelDialect: v.IntelDialect,
		}
	}
	switch made := e.values[v]; {
	case made == nil: // only unreachable code uses a value before it is defined
		return constant.NewUndef(t)
	case made.Type().Equal(t):
		return made
	default:
		return e.block.NewBitCast(made, t)
	}
}

// operands converts the operands of i from one index up to another.
func (e *exporter) operands(i *ir.Instr, from, to int) []value.Value {
	var made []value.Value
	for n := from; n < to; n++ {
		made = append(made, e.value(i.Operand(n)))
	}
	return made
}

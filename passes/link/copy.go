package link

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/cfg"
	"github.com/heddle-ir/heddle/core/ir"
)

// A copier remembers what has become of each part of an input.
type copier struct {
	// mapped has what stands for each source global in the output.
	mapped map[reference]ir.Constant
	// inAliasee is set while the address that an alias or ifunc stands for is being copied.
	inAliasee bool
	// sealed is set once no more globals may come over.
	sealed bool
	// bodies are still to be copied, the last first.
	bodies []func()
	// declarations still have the source's metadata, which must not pull in globals.
	declarations []ir.Global

	nodes map[*ir.MDNode]*ir.MDNode
	// addressed are the copies of blocks whose address is taken.
	addressed map[*ir.Block]*ir.Block
	// values and blocks are the copies within the present function, by ID.
	values []ir.Value
	blocks []*ir.Block
}

// A reference is a source global and where it is referred to from. One global may become two: if its definition
// loses, code refers to the winner, but an alias of it still needs this definition, and gets a copy.
type reference struct {
	global    ir.Global
	inAliasee bool
}

func newCopier() copier {
	return copier{
		mapped:    map[reference]ir.Constant{},
		nodes:     map[*ir.MDNode]*ir.MDNode{},
		addressed: map[*ir.Block]*ir.Block{},
	}
}

// copyBodies also copies the bodies that the others pull in. They are queued rather than copied when met, so that a
// long chain of calls takes no deep recursion.
func (in *input) copyBodies() {
	for len(in.bodies) > 0 {
		copyNext := pop(&in.bodies)
		copyNext()
	}
}

// copyBody gives a new global the initialiser, target or code of its source, and its metadata.
func (in *input) copyBody(to, from ir.Global) {
	_, isVariable := from.(*ir.Variable)
	f, isFunction := from.(*ir.Function)
	in.inAliasee = !isVariable && !isFunction
	for i, operand := range from.Operands() {
		to.SetOperand(i, in.value(operand))
	}
	in.inAliasee = false
	to.Sym().Metadata = in.attachments(from.Sym().Metadata)
	if isFunction {
		in.copyCode(to.(*ir.Function), f)
	}
}

// copyCode clones every instruction before it retargets any, since an operand may stand further down.
func (in *input) copyCode(to, from *ir.Function) {
	in.values = make([]ir.Value, from.NumValueIDs())
	in.blocks = make([]*ir.Block, from.NumBlockIDs())
	for i, param := range from.Params {
		to.Params[i].SetName(param.Name())
		to.Params[i].Range = param.Range
		in.values[i] = to.Params[i]
	}
	for _, source := range from.Blocks {
		block := in.addressed[source]
		if block == nil {
			block = ir.NewBlock(source.Name())
		}
		if cfg.IsAddressTaken(source) {
			in.addressed[source] = block
		}
		block.Range = source.Range
		in.blocks[source.ID()] = block
		to.AppendBlock(block)
		for instr := range source.Instrs() {
			clone := instr.Clone()
			block.Append(clone)
			clone.Records = instr.Records
			in.values[instr.ID()] = clone
		}
	}
	for instr := range to.Instrs() {
		in.retarget(instr)
	}
}

// retarget makes a clone of a source instruction refer to the output.
func (in *input) retarget(instr *ir.Instr) {
	for i, operand := range instr.Operands() {
		if i > 0 || instr.Call == nil {
			instr.SetOperand(i, in.value(operand))
		}
	}
	if instr.Call != nil { // LLVM meets the callee after the arguments
		instr.SetOperand(0, in.value(instr.Callee()))
		instr.Call.Attrs = in.attrList(instr.Call.Attrs, true)
	}
	instr.SetType(in.types.Get(instr.Type()))
	instr.ElemType = in.types.Get(instr.ElemType)
	instr.Metadata = in.attachments(instr.Metadata)
	instr.Records = slices.Clone(instr.Records)
	for i, record := range instr.Records {
		args := mapList(record.Args, in.metadata)
		instr.Records[i] = &ir.DebugRecord{Kind: record.Kind, Args: args, Range: record.Range}
	}
}

// attrList maps the types in attributes. A promise never to call back into
// the module may not hold for a larger one, so it is dropped if asked.
func (in *input) attrList(list ir.AttrList, mayCallBack bool) ir.AttrList {
	if mayCallBack {
		list.Fn = list.Fn.Without(ir.AttrNoCallback)
	}
	list.Fn = in.attrSet(list.Fn)
	for i, set := range list.Params {
		if mapped := in.attrSet(set); !mapped.Equal(set) {
			list.SetParam(i, mapped)
		}
	}
	return list
}

func (in *input) attrSet(set ir.AttrSet) ir.AttrSet {
	for _, attr := range set {
		if attr.Type != nil {
			attr.Type = in.types.Get(attr.Type)
			set = set.With(attr)
		}
	}
	return set
}

// value returns the copy of a source value, or nil if it refers to a global that stays behind.
func (in *input) value(v ir.Value) ir.Value {
	switch v := v.(type) {
	case *ir.Instr:
		return in.values[v.ID()]
	case *ir.Param:
		return in.values[v.Index()]
	case *ir.Block:
		return in.blocks[v.ID()]
	case ir.Global:
		return in.global(v)
	case ir.ConstZero:
		return ir.Zero(in.types.Get(v.Type()))
	case ir.ConstUndef:
		return ir.Undef(in.types.Get(v.Type()))
	case ir.ConstPoison:
		return ir.Poison(in.types.Get(v.Type()))
	case ir.MetadataArg:
		return ir.AsArg(in.metadata(v.Metadata))
	case *ir.InlineAsm:
		asm := ir.NewInlineAsm(in.types.Get(v.FuncType), v.Code, v.Constraints)
		asm.SideEffect = v.SideEffect
		asm.AlignStack = v.AlignStack
		asm.IntelDialect = v.IntelDialect
		asm.CanUnwind = v.CanUnwind
		return asm
	case ir.User:
		return in.compound(v)
	}
	return v
}

// compound is [input.value] for a constant that is made of others. It folds the copy where LLVM would.
func (in *input) compound(c ir.User) ir.Value {
	expr, isExpr := c.(*ir.ConstExpr)
	if isExpr && expr.Op == ir.OpBlockAddress {
		return in.blockAddress(expr)
	}
	values := make([]ir.Value, c.NumOperands())
	elems := make([]ir.Constant, c.NumOperands())
	for i, operand := range c.Operands() {
		values[i] = in.value(operand)
		if values[i] == nil {
			return nil
		}
		elems[i] = values[i].(ir.Constant)
	}
	t := in.types.Get(c.Type())
	_, isSplat := c.(*ir.ConstSplat)
	switch {
	case isSplat:
		return ir.Splat(t, elems[0])
	case !isExpr:
		return ir.Aggregate(t, elems...)
	case expr.Op.IsCast():
		return ir.ConstCast(expr.Op, elems[0], t)
	}
	mapped := ir.NewConstExpr(expr.Op, t, values...)
	mapped.Flags = expr.Flags
	mapped.ElemType = in.types.Get(expr.ElemType)
	mapped.InRange = expr.InRange
	return mapped
}

// blockAddress may be met before its function's body. Then it makes the block, which copyCode fills.
func (in *input) blockAddress(address *ir.ConstExpr) ir.Value {
	f := in.value(address.Operand(0))
	source := address.Operand(1).(*ir.Block)
	if f == nil {
		return nil
	}
	if in.addressed[source] == nil {
		in.addressed[source] = ir.NewBlock(source.Name())
	}
	return ir.NewConstExpr(ir.OpBlockAddress, f.Type(), f, in.addressed[source])
}

// finishBlockAddresses erases the blocks that [input.blockAddress] made for functions whose definition stayed
// behind. Blocks are erased by their function, so they are lent one.
func (in *input) finishBlockAddresses() {
	orphans := ir.NewFunction("", ir.FuncType(ir.Void))
	for _, block := range in.addressed {
		if block.Func() == nil {
			orphans.AppendBlock(block)
		}
	}
	dropBody(orphans)
}

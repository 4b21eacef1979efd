package x64

import (
	"math"
	"slices"
)

// Locals become values as in Braun and others, "Simple and efficient construction of static single assignment form",
// 2013. A block that reads a local before it has assigned it gets a phi. Once all edges are known, each phi asks the
// block's predecessors for its arguments, which may make more phis. Then those that choose nothing are dropped.

// An openPhi stands for a local, and has no arguments yet.
type openPhi struct {
	phi   *value
	local int
}

// declareLocals reads the start of a body, and gives the first block the parameters.
func (b *builder) declareLocals(params int, r *reader) {
	b.localTypes = slices.Repeat([]byte{typeI64}, params)
	for range r.unsigned() {
		count := r.unsigned()
		b.localTypes = append(b.localTypes, slices.Repeat([]byte{r.byte()}, count)...)
	}
	b.current.assign(0, constant(0)) // simplify sees to it that every call agrees.
	for i := 1; i < params; i++ {
		param := &value{op: opParam, number: uint64(i), block: b.current, most: math.MaxUint64}
		b.current.phis = append(b.current.phis, param)
		b.current.assign(i, param)
	}
}

func (b *block) assign(local int, v *value) {
	if b.locals == nil {
		b.locals = map[int]*value{}
	}
	b.locals[local] = v
}

// local returns the value that one has at the end of the current block, as far as that has been built.
func (b *builder) local(index int) *value {
	if v := b.current.locals[index]; v != nil {
		return v
	}
	return b.arrive(b.current, index)
}

// arrive returns the value with which a local starts a block that does not assign it.
func (b *builder) arrive(at *block, local int) *value {
	t := b.localTypes[local]
	v := constant(0)
	if len(at.preds) > 0 {
		v = &value{op: opPhi, isWide: t != typeI32, block: at}
		v.most = v.mask()
		at.phis = append(at.phis, v)
		b.open = append(b.open, openPhi{phi: v, local: local})
	}
	v.isFloat = t == typeF32 || t == typeF64
	at.assign(local, v)
	return v
}

// atEnd returns the value with which a local leaves a block, once all are built.
func (b *builder) atEnd(last *block, local int) *value {
	first := last
	for first.locals[local] == nil && len(first.preds) == 1 {
		first = first.preds[0]
	}
	v := first.locals[local]
	if v == nil {
		v = b.arrive(first, local)
	}
	for between := last; between != first; between = between.preds[0] {
		between.assign(local, v)
	}
	return v
}

// closePhis finds the arguments of all, and drops those that choose nothing.
func (b *builder) closePhis() {
	for len(b.open) > 0 {
		open := b.open[0]
		b.open = b.open[1:]
		for _, pred := range open.phi.block.preds {
			open.phi.args = append(open.phi.args, b.atEnd(pred, open.local))
		}
	}
	for isSettled := false; !isSettled; {
		isSettled = true
		for _, at := range b.blocks {
			for _, phi := range at.phis {
				phi.replacement = onlyChoice(phi)
				isSettled = isSettled && phi.replacement == nil
			}
			at.phis = slices.DeleteFunc(at.phis, func(phi *value) bool { return phi.replacement != nil })
		}
	}
}

// onlyChoice returns the one argument of a phi that is not the phi itself, or nil if there are several.
func onlyChoice(phi *value) (only *value) {
	phi.resolveArgs()
	for _, arg := range phi.args {
		isSame := arg == only || only != nil && only.isConstant() && arg.is(only.number)
		switch {
		case arg == phi || isSame:
		case only != nil:
			return nil
		default:
			only = arg
		}
	}
	return only
}

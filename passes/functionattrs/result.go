package functionattrs

import (
	"iter"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/analysis/pointer"
	"github.com/heddle-ir/heddle/core/ir"
)

// returns yields each ret of a function that gives a value, with that value.
func returns(f *ir.Function) iter.Seq2[*ir.Instr, ir.Value] {
	return func(yield func(*ir.Instr, ir.Value) bool) {
		for _, b := range f.Blocks {
			if ret := b.Last(); ret.Op == ir.OpRet && ret.NumOperands() == 1 && !yield(ret, ret.Operand(0)) {
				return
			}
		}
	}
}

// comingFrom returns the obstacle that a result comes from v, which lacks an attribute. A value that is no
// instruction has no place, so it is put at the ret, and worded by phrase.
func comingFrom(v ir.Value, ret *ir.Instr, phrase string, kind ir.AttrKind) *obstacle {
	i, isInstr := v.(*ir.Instr)
	switch {
	case !isInstr:
		return at(ret, phrase, v)
	case i.CalledFunc() != nil:
		return at(i, "may come from the result of %s", i.Callee()).because(claimOn(i.Callee(), kind))
	}
	return at(i, "may come from %s", described{i})
}

// inferReturned finds the parameter that every ret gives back. A function can have only one.
func (in *inference) inferReturned(f *ir.Function) {
	var returned *ir.Param
	var o *obstacle
	for ret, v := range returns(f) {
		p, isParam := pointer.StripCasts(v).(*ir.Param)
		switch {
		case !isParam || p.Type() != f.Result():
			o = at(ret, "is not what the function returns, %s", v)
		case returned != nil && p != returned:
			o = at(ret, "is not always the result: both %s and %s are returned", returned, p)
		default:
			returned = p
		}
	}
	for _, p := range f.Params {
		if p.Attrs().Has(ir.AttrReturned) {
			return
		}
	}
	if returned != nil {
		in.settle(claimOn(returned, ir.AttrReturned), o, "every ret gives it back")
	}
}

// inferNoUndef finds the results that are never undef or poison.
func (in *inference) inferNoUndef() {
	for _, f := range in.component {
		c := claimOn(f, ir.AttrNoUndef)
		if c.holds() {
			continue
		}
		o := findRival(f)
		if o == nil && f.Attrs.Fn.Has(ir.AttrSanitizeMemory) {
			o = inHeader(f, "is checked by MemorySanitizer, whose callers and callees must agree on noundef")
		}
		switch {
		case f.Result() != ir.Void && o == nil:
			in.settle(c, in.findUndefined(f), "no ret can give undef or poison")
		case f.Result() != ir.Void:
			in.refute(c, o)
		}
		if o != nil {
			return // LLVM looks no further in the component either.
		}
	}
}

// findUndefined returns why a result may be undef or poison. To break a promise such as nonnull makes it poison
// too.
func (in *inference) findUndefined(f *ir.Function) *obstacle {
	for ret, v := range returns(f) {
		if culprit := known.Undefined(v); culprit != nil {
			return undefinedBy(culprit, ret)
		}
		for _, attr := range f.Attrs.Result {
			if !in.satisfies(v, attr) {
				return at(ret, "may be %s, which its own %s could turn into poison", v, attr)
			}
		}
	}
	return nil
}

// undefinedBy returns the obstacle that the value at which the proof of noundef ended is.
func undefinedBy(culprit ir.Value, ret *ir.Instr) *obstacle {
	switch i, isInstr := culprit.(*ir.Instr); {
	case ir.IsUndefined(culprit):
		return at(ret, "may be %s", culprit)
	case !isInstr:
		return at(ret, "depends on %s, which is not known to be noundef", culprit)
	case i.Op == ir.OpLoad:
		return at(i, "depends on a load, which may read uninitialised memory")
	case i.Call != nil:
		return comingFrom(i, ret, "", ir.AttrNoUndef)
	case known.CanCreatePoison(i):
		return at(i, "depends on %s that may give poison", described{i})
	}
	return at(culprit.(*ir.Instr), "depends on %s, which lies deeper than the proof looks", culprit)
}

// satisfies reports whether a result's attribute is sure not to turn v into poison.
func (in *inference) satisfies(v ir.Value, attr ir.Attr) bool {
	switch attr.Kind {
	case ir.AttrNonNull:
		return known.NonZero(in.layout, v)
	case ir.AttrAlign:
		return known.Alignment(in.layout, v) >= attr.Int
	case ir.AttrRange:
		return known.InRange(v, attr.Ranges[0])
	case ir.AttrNoFPClass:
		return known.AvoidsClasses(v, attr.Int)
	}
	return true
}

// findInSources looks for an obstacle in the values that a function returns.
// Judge says of each whether it is one, and else which values to go on to.
func findInSources(f *ir.Function, judge func(v ir.Value, ret *ir.Instr) ([]ir.Value, *obstacle)) *obstacle {
	seen := map[ir.Value]bool{}
	for ret, result := range returns(f) {
		for pending := []ir.Value{result}; len(pending) > 0; {
			v := pending[0]
			pending = pending[1:]
			if seen[v] {
				continue
			}
			seen[v] = true
			sources, o := judge(v, ret)
			if o != nil {
				return o
			}
			pending = append(pending, sources...)
		}
	}
	return nil
}

// sourcesOf returns the pointers that an instruction picks from, converts or offsets.
func sourcesOf(v ir.Value) []ir.Value {
	if i, isInstr := v.(*ir.Instr); isInstr && isCastOrOffset(i) {
		return []ir.Value{i.Operand(0)}
	}
	return pointer.Choices(v)
}

func lacksOnPointer(kind ir.AttrKind) func(*ir.Function) bool {
	return func(f *ir.Function) bool { return f.Result().IsPointer() && !f.Attrs.Result.Has(kind) }
}

// findRivalIn returns the first function of the component that lacks an
// attribute on its result and may be replaced. LLVM stops there, whatever it returns.
func (in *inference) findRivalIn(kind ir.AttrKind) (int, *obstacle) {
	for n, f := range in.component {
		if rival := findRival(f); rival != nil && !f.Attrs.Result.Has(kind) {
			return n, rival
		}
	}
	return len(in.component), nil
}

// inferNoAlias finds the components whose functions all return fresh memory, as malloc does.
func (in *inference) inferNoAlias() {
	applies := lacksOnPointer(ir.AttrNoAlias)
	if n, rival := in.findRivalIn(ir.AttrNoAlias); rival != nil {
		in.refuteAll(claimOn(in.component[n], ir.AttrNoAlias), rival, applies)
		return
	}
	find := func(f *ir.Function) *obstacle { return findInSources(f, in.judgeFresh) }
	in.proveTogether(ir.AttrNoAlias, applies, find, "it is null or a fresh allocation that escapes in no other way")
}

// judgeFresh is the judge, for findInSources, of whether a pointer is null or an allocation that only a ret lets
// out.
func (in *inference) judgeFresh(v ir.Value, ret *ir.Instr) ([]ir.Value, *obstacle) {
	if sources := sourcesOf(v); sources != nil || ir.IsZero(v) || ir.IsUndefined(v) {
		return sources, nil
	}
	i, isInstr := v.(*ir.Instr)
	if !isInstr || i.Op != ir.OpAlloca && !effect.ResultIs(i, ir.AttrNoAlias) && !in.inComponent(i.CalledFunc()) {
		return nil, comingFrom(v, ret, "may be based on %s", ir.AttrNoAlias)
	}
	var o *obstacle
	complete := pointer.Escapes(i, func(use *ir.Use, _ ir.CaptureParts) bool {
		if o == nil && use.Instr().Op != ir.OpRet {
			o = escaping(use)
		}
		return o == nil
	})
	if o == nil && !complete {
		o = tooManyUses(i.Func())
	}
	return nil, o
}

// inferNonNull first proves what it can of each function alone. Those that return what others of the component
// return then stand or fall together. Nothing is proved alone of the functions from the first rival on, since LLVM
// has stopped there.
func (in *inference) inferNonNull() {
	const why = "every pointer that it can be is known not to be null"
	applies := lacksOnPointer(ir.AttrNonNull)
	var culprit claim
	var undecided []claim
	firstRival, rival := in.findRivalIn(ir.AttrNonNull)
	if rival != nil {
		culprit = claimOn(in.component[firstRival], ir.AttrNonNull)
	}
	for n, f := range in.component {
		if !applies(f) {
			continue
		}
		c := claimOn(f, ir.AttrNonNull)
		o, assumes := in.findNull(f)
		switch {
		case o != nil:
			culprit = c
			in.refute(c, o)
		case assumes || n >= firstRival:
			undecided = append(undecided, c)
		default:
			in.settle(c, nil, why)
		}
	}
	for _, c := range undecided {
		if culprit.subject == nil {
			in.settle(c, nil, why)
		} else if c != culprit {
			in.refute(c, inCycleWith(culprit))
		}
	}
}

// findNull returns why f may return null. It also reports whether it assumed that the component's results are not
// null.
func (in *inference) findNull(f *ir.Function) (o *obstacle, assumes bool) {
	o = findInSources(f, func(v ir.Value, ret *ir.Instr) ([]ir.Value, *obstacle) {
		i, isInstr := v.(*ir.Instr)
		switch sources := sourcesOf(v); {
		case known.NonZero(in.layout, v):
			return nil, nil
		case isInstr && i.Op == ir.OpGetElementPtr && !i.Flags.Has(ir.InBounds):
			return nil, at(i, "may come from a getelementptr that is not inbounds, and so may wrap to null")
		case sources != nil:
			return sources, nil
		case isInstr && in.inComponent(i.CalledFunc()):
			assumes = true
			return nil, nil
		case ir.IsZero(v):
			return nil, at(ret, "may be null")
		}
		return nil, comingFrom(v, ret, "may be based on %s, which may be null", ir.AttrNonNull)
	})
	return o, assumes
}

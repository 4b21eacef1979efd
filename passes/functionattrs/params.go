package functionattrs

import (
	"slices"

	"github.com/heddle-ir/heddle/core/analysis/effect"
	"github.com/heddle-ir/heddle/core/analysis/known"
	"github.com/heddle-ir/heddle/core/ir"
)

// inferParams settles each pointer that stays within its function, and then
// those that the component's functions pass to each other.
func (in *inference) inferParams() {
	flows := &flowGraph{}
	for _, f := range in.component {
		if findRival(f) != nil {
			continue
		}
		in.inferNonNullParams(f)
		for _, p := range f.Params {
			if p.Type().IsPointer() {
				in.inferPointer(p, flows)
			}
		}
	}
	in.solveFlows(flows)
}

// inferPointer settles a pointer parameter, or adds it to the flows if it depends on others.
func (in *inference) inferPointer(p *ir.Param, flows *flowGraph) {
	if isInert(p.Func()) {
		const why = "its function writes nothing, returns nothing, and always ends without throwing"
		in.limitCaptures(p, ir.Captures{}, nil, why)
		return
	}
	passedTo := in.inferCaptures(p, flows)
	staysHome := !slices.ContainsFunc(passedTo, func(other *ir.Param) bool { return other != p })
	if staysHome && isNotReadOnly(p) {
		in.inferAccess(p)
	}
}

// isInert reports whether a caller can learn nothing at all from calling f.
func isInert(f *ir.Function) bool {
	alwaysReturns := f.Attrs.Fn.Has(ir.AttrNoUnwind) && f.Attrs.Fn.Has(ir.AttrWillReturn)
	return f.Result() == ir.Void && onlyReads(f) && alwaysReturns
}

func isNotReadOnly(p *ir.Param) bool { return effect.ParamAccess(p.Attrs())&ir.WriteAccess != 0 }

// inferNonNullParams finds the parameters that are sure to be passed on to where
// null would be undefined behaviour.
func (in *inference) inferNonNullParams(f *ir.Function) {
	end := f.Entry().Last()
	for i := range f.Entry().Instrs() {
		in.inferNonNullArgs(i)
		if !effect.GoesOn(i) {
			end = i
			break
		}
	}
	const phrase = "is passed to no nonnull noundef parameter in the code that is sure to run, which ends at %s"
	for _, p := range f.Params {
		if in.explains() && p.Type().IsPointer() && !known.IsNonNullParam(p) {
			in.refute(claimOn(p, ir.AttrNonNull), at(end, phrase, described{end}))
		}
	}
}

// inferNonNullArgs looks at an instruction that is sure to run, in case it is a call.
func (in *inference) inferNonNullArgs(i *ir.Instr) {
	callee := i.CalledFunc()
	if callee == nil {
		return
	}
	for n, receiver := range callee.Params {
		p, isParam := i.Arg(n).(*ir.Param)
		if isParam && !known.IsNonNullParam(p) && forbidsNull(receiver) {
			in.settle(claimOn(p, ir.AttrNonNull), nil, "it is always passed on to a parameter that must not be null")
		}
	}
}

// forbidsNull reports whether to pass null is undefined behaviour. With nonnull alone it would only be poison.
func forbidsNull(param *ir.Param) bool {
	attrs := param.Attrs()
	return attrs.Has(ir.AttrNonNull) && attrs.Has(ir.AttrNoUndef) ||
		attrs.Has(ir.AttrDereferenceable) && !known.NullIsValid(param.Func(), param.Type())
}

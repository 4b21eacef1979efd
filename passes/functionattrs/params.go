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
	in.solve(flows)
}

func (in *inference) inferPointer(p *ir.Param, flows *flowGraph) {
	if isInert(p.Func()) {
		in.limitCaptures(p, ir.Captures{}, nil, "its function writes nothing, returns nothing, and always ends without throwing")
		return
	}
	passedTo := in.inferCaptures(p, flows)
	staysHome := !slices.ContainsFunc(passedTo, func(other *ir.Param) bool { return other != p })
	if staysHome && mayBeWritten(p) {
		in.inferAccess(p)
	}
}

// isInert reports whether a caller can learn nothing at all from calling f.
func isInert(f *ir.Function) bool {
	return f.Result() == ir.Void && onlyReads(f) && f.Attrs.Fn.Has(ir.AttrNoUnwind) && f.Attrs.Fn.Has(ir.AttrWillReturn)
}

func mayBeWritten(p *ir.Param) bool { return effect.ParamAccess(p.Attrs())&ir.WriteAccess != 0 }

// inferNonNullParams finds the parameters that are sure to be passed on to where
// null would be undefined behaviour.
func (in *inference) inferNonNullParams(f *ir.Function) {
	end := f.Entry().Last()
	for i := range f.Entry().Instrs() {
		if callee := i.CalledFunc(); callee != nil {
			for n := range callee.Params {
				if p, isParam := i.Arg(n).(*ir.Param); isParam && !known.IsNonNullParam(p) && forbidsNull(i, n) {
					in.settle(claimOn(p, ir.AttrNonNull), nil, "it is always passed on to a parameter that must not be null")
				}
			}
		}
		if !effect.GoesOn(i) {
			end = i
			break
		}
	}
	for _, p := range f.Params {
		if in.explains() && p.Type().IsPointer() && !known.IsNonNullParam(p) {
			in.refute(claimOn(p, ir.AttrNonNull),
				at(end, "is passed to no nonnull noundef parameter in the code that is sure to run, which ends at %s", described{end}))
		}
	}
}

func forbidsNull(call *ir.Instr, n int) bool {
	param := call.CalledFunc().Params[n]
	attrs := param.Attrs()
	return attrs.Has(ir.AttrNonNull) && attrs.Has(ir.AttrNoUndef) ||
		attrs.Has(ir.AttrDereferenceable) && !known.NullIsValid(param.Func(), param.Type())
}

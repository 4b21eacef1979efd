package functionattrs

import (
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
)

// A claim is an attribute that a function, its result or a parameter may have. It is a key: two claims are equal if
// they say the same of the same subject.
type claim struct {
	// subject is a parameter or a function. The kind tells whether it is about the result.
	subject ir.Value
	kind    ir.AttrKind
	// A claim of kind memory is that the function has no such access to a location.
	location ir.MemoryLocation
	access   ir.Access
}

func claimOn(subject ir.Value, kind ir.AttrKind) claim { return claim{subject: subject, kind: kind} }

// noAccess returns the claim that f does not access a location in some way.
func noAccess(f *ir.Function, location ir.MemoryLocation, access ir.Access) claim {
	return claim{subject: f, kind: ir.AttrMemory, location: location, access: access}
}

// function returns the function that c is about, or whose parameter it is about.
func (c claim) function() *ir.Function {
	if p, ok := c.subject.(*ir.Param); ok {
		return p.Func()
	}
	return c.subject.(*ir.Function)
}

// isOnResult goes by the kind alone, since no attribute that this pass infers fits both a function and its result.
func (c claim) isOnResult() bool {
	_, isFunction := c.subject.(*ir.Function)
	return isFunction && c.kind.Places()&ir.OnResult != 0
}

// attrs returns the set in which the claim's attribute would stand.
func (c claim) attrs() ir.AttrSet {
	switch p, isParam := c.subject.(*ir.Param); {
	case isParam:
		return p.Attrs()
	case c.isOnResult():
		return c.function().Attrs.Result
	}
	return c.function().Attrs.Fn
}

func (c claim) setAttrs(attrs ir.AttrSet) {
	list := &c.function().Attrs
	switch p, isParam := c.subject.(*ir.Param); {
	case isParam:
		list.SetParam(p.Index(), attrs)
	case c.isOnResult():
		list.Result = attrs
	default:
		list.Fn = attrs
	}
}

func (c claim) holds() bool { return c.attrs().Has(c.kind) }

// An obstacle is what keeps a claim from being proved.
type obstacle struct {
	// phrase goes after "it" or "which". It is a format for args until the journal spells it.
	phrase string
	args   []any
	where  diag.Range
	// instr is nil for an obstacle in a function's header. The journal spells it as the note.
	instr *ir.Instr
	note  string
	// inherits is another claim, such as a callee's, whose failure lies behind this one.
	inherits claim

	// The journal follows inherits to next, and notes where that chain ends and how far off.
	next, last *obstacle
	distance   int
}

// at returns an obstacle in an instruction. An argument that is a value is shown by its name.
func at(i *ir.Instr, phrase string, args ...any) *obstacle {
	return &obstacle{phrase: phrase, args: args, where: i.Range, instr: i}
}

// inHeader returns an obstacle that no one instruction is to blame for.
func inHeader(f *ir.Function, phrase string, args ...any) *obstacle {
	return &obstacle{phrase: phrase, args: args, where: f.Range}
}

// because says that o comes from the failure of another claim, and returns o.
func (o *obstacle) because(failed claim) *obstacle {
	o.inherits = failed
	return o
}

// inCycleWith returns the obstacle that a function shares with another of its component.
func inCycleWith(failed claim) *obstacle {
	return inHeader(failed.function(), "is in a call cycle with %s", failed.subject).because(failed)
}

// doing returns the obstacle that an instruction is just by being there.
func doing(i *ir.Instr) *obstacle {
	if i.Call == nil {
		return at(i, "has %s", described{i})
	}
	switch callee := i.Callee().(type) {
	case *ir.InlineAsm:
		return at(i, "runs inline assembly")
	case ir.Global:
		return at(i, "calls %s", callee)
	}
	return at(i, "calls an unknown function through %s", i.Callee())
}

// lacking is [doing] for an instruction that, if it is a call, would do no harm
// if its callee had an attribute.
func lacking(i *ir.Instr, kind ir.AttrKind) *obstacle {
	if callee := i.CalledFunc(); callee != nil {
		return doing(i).because(claimOn(callee, kind))
	}
	return doing(i)
}

// passing returns the obstacle that a pointer is input n of a call, whose
// parameter lacks an attribute.
func passing(call *ir.Instr, n int, kind ir.AttrKind) *obstacle {
	switch callee := call.CalledFunc(); {
	case n >= call.NumArgs():
		return at(call, "is in an operand bundle")
	case callee == nil:
		return at(call, "is passed to an unknown function")
	case n >= len(callee.Params):
		return at(call, "is passed to %s among its variable arguments", callee)
	case callee.IsDeclaration():
		return at(call, "is passed to %s as argument %d", callee, n+1).because(claimOn(callee.Params[n], kind))
	default:
		return at(call, "is passed to %s as %s", callee, callee.Params[n]).because(claimOn(callee.Params[n], kind))
	}
}

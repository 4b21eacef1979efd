package spirv

import (
	"fmt"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/mangle"
	"github.com/heddle-ir/heddle/passes/pass"
)

// A lowering is one run of either pass.
type lowering struct {
	*pass.Context
	// spent are the declarations to remove once nothing calls them.
	spent map[ir.Global]bool
	// refused are the calls that have had their diagnostic.
	refused map[*ir.Instr]bool
}

func newLowering(c *pass.Context) *lowering {
	return &lowering{Context: c, spent: map[ir.Global]bool{}, refused: map[*ir.Instr]bool{}}
}

// eachCall visits the direct calls of declared functions, in the order of the module. Then it removes the
// declarations that are spent.
func (l *lowering) eachCall(visit func(call *ir.Instr, callee *ir.Function)) {
	for _, f := range l.Module.Funcs {
		for call := range f.Instrs() {
			callee := call.CalledFunc()
			if call.Op == ir.OpCall && callee != nil && callee.IsDeclaration() && !l.refused[call] {
				visit(call, callee)
			}
		}
	}
	l.Module.Erase(func(g ir.Global) bool { return l.spent[g] && !g.HasUses() })
}

// A site is a call that is being rewritten. Its builder inserts before it.
type site struct {
	*lowering
	*ir.Builder
	call   *ir.Instr
	callee *ir.Function
	args   []ir.Value
	// params are the types in the callee's name, if those could be read.
	params []*mangle.Type
	// pointee, if it is set, is what the new call's pointer points to, whatever the old name says.
	pointee *ir.Type
}

// refusal is the panic that leaves a call as it is.
type refusal struct{ diag.Diagnostic }

// rewrite replaces a call by what lower returns, which is nil for no value. If lower refuses, all that it has
// built is taken back.
func (l *lowering) rewrite(call *ir.Instr, lower func(*site) ir.Value) {
	s := &site{
		lowering: l,
		Builder:  &ir.Builder{Point: ir.Before(call), Range: call.Range},
		call:     call,
		callee:   call.CalledFunc(),
		args:     call.Args(),
	}
	if symbol, ok := mangle.Demangle(s.callee.Name()); ok && len(symbol.Params) == len(s.args) {
		s.params = symbol.Params
	}
	before := call.Prev() // All between this and the call is the rule's work.
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case refusal:
			for call.Prev() != before {
				call.Prev().Erase()
			}
			l.refused[call] = true
			l.Diagnostics.Add(cause.Diagnostic)
		default:
			panic(cause)
		}
	}()
	result := lower(s)
	if call.Type() != ir.Void {
		s.require(result != nil && result.Type() == call.Type())
		if made, ok := result.(*ir.Instr); ok && made == call.Prev() && made != before {
			made.SetName(call.Name())
		}
		ir.ReplaceAllUses(call, result)
	}
	s.explain(before)
	l.spent[s.callee] = true
	call.Erase()
}

// explain tells what the call becomes, which is all that stands between it and an instruction before.
func (s *site) explain(before *ir.Instr) {
	var steps []string
	for made := s.call.Prev(); made != before; made = made.Prev() {
		if f := made.CalledFunc(); f != nil {
			steps = append([]string{readable(f) + constantOperands(made)}, steps...)
		}
	}
	outcome := strings.Join(steps, ", then ")
	switch last := s.call.Prev(); {
	case last == before:
		outcome = "its argument, unchanged"
	case outcome == "":
		outcome = "'" + last.Op.String() + "'"
	}
	s.Remarkf(s.call.Range, "%s becomes %s", readable(s.callee), outcome)
}

// readable returns the name of a function, demangled if it can be.
func readable(f *ir.Function) string {
	if symbol, ok := mangle.Demangle(f.Name()); ok {
		return symbol.Text
	}
	return f.Name()
}

// constantOperands returns words such as " with (_, 2, 16)", or nothing if no argument is constant.
func constantOperands(call *ir.Instr) string {
	texts := make([]string, call.NumArgs())
	hasAny := false
	for i, arg := range call.Args() {
		texts[i] = "_"
		if n, ok := arg.(ir.ConstInt); ok {
			texts[i] = n.String()
			hasAny = true
		}
	}
	if !hasAny {
		return ""
	}
	return " with (" + strings.Join(texts, ", ") + ")"
}

// fail reports an error at the call.
func (s *site) fail(format string, args ...any) {
	reason := fmt.Sprintf(format, args...)
	panic(refusal{diag.Errorf(s.call.Range, "cannot lower %s: %s", readable(s.callee), reason)})
}

// require leaves a call alone, with a warning, if it is not of the form that its builtin has.
func (s *site) require(holds bool) {
	if !holds {
		panic(refusal{notLowered(s.call)})
	}
}

func notLowered(call *ir.Instr) diag.Diagnostic {
	return diag.Warningf(call.Range, "the builtin %s is not lowered", readable(call.CalledFunc()))
}

// takes requires a number of arguments.
func (s *site) takes(least, most int) { s.require(len(s.args) >= least && len(s.args) <= most) }

// literal returns an argument that has to be a constant.
func (s *site) literal(i int, what string) uint64 {
	n, ok := s.args[i].(ir.ConstInt)
	if !ok {
		s.fail("%s must be an integer constant", what)
	}
	return n.Uint64()
}

// word returns a literal operand of SPIR-V, which has 32 bits.
func word(n uint64) ir.Value { return ir.Int(ir.I32, int64(n)) }

// emit calls __spirv_<operation>, mangled for the types of its arguments.
func (s *site) emit(operation string, result *ir.Type, args ...ir.Value) *ir.Instr {
	params := make([]*mangle.Type, len(args))
	for i, arg := range args {
		params[i] = s.mangledType(arg.Type(), s.paramOf(arg))
	}
	return s.callNamed(mangle.Name("__spirv_"+operation, params), s.callee, result, args)
}

// callNamed calls a function, which it declares after the model of another if need be.
func (s *site) callNamed(name string, model *ir.Function, result *ir.Type, args []ir.Value) *ir.Instr {
	types := make([]*ir.Type, len(args))
	for i, arg := range args {
		types[i] = arg.Type()
	}
	t := ir.FuncType(result, types...)
	m := s.lowering.Module
	if m.Lookup(name) == nil {
		f := m.NewFunction(name, t)
		f.Conv = ir.CallSPIRFunc
		f.Attrs = attrsLike(model, t)
		f.Range = model.Range
	}
	f := m.Func(name)
	if f == nil || f.ValueType != t {
		s.fail("it needs '@%s' to have type '%s', but the module declares it otherwise", name, t)
	}
	call := s.Call(f, args...)
	call.Metadata.Set("dbg", s.call.Metadata.Get("dbg"))
	return call
}

// attrsLike returns the attributes of a model that also fit a function of type t.
func attrsLike(model *ir.Function, t *ir.Type) ir.AttrList {
	attrs := ir.AttrList{Fn: model.Attrs.Fn}
	if model.Result() == t.Result() {
		attrs.Result = model.Attrs.Result
	}
	for i, param := range t.Params() {
		if i < len(model.Params) && model.Params[i].Type() == param {
			attrs.SetParam(i, model.Attrs.Param(i))
		}
	}
	return attrs
}

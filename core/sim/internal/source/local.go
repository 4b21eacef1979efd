package source

import (
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/internal/dwarf"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Local is a variable that a call can name: one of its own, or one that a construct shares with it.
type Local struct {
	Variable
	// Address is an alloca, or a value that points to the variable.
	Address ir.Value
	// Hops lead from there to the variable. Each loads a pointer and adds its number.
	Hops []uint64
	// Offset is added to Address before any hop.
	Offset uint64
}

// LocalsAt returns the variables that are in scope at an instruction, outermost first.
func LocalsAt(here *ir.Instr) []Local {
	var locals []Local
	add := func(local Local) {
		if local.Name != "" {
			// An inner variable, or a construct's private copy, comes after the one that it hides.
			locals = slices.DeleteFunc(locals, func(outer Local) bool { return outer.Name == local.Name })
			locals = append(locals, local)
		}
	}
	f := here.Func()
	if f.Metadata.Get("dbg") != nil {
		addRecorded(here, add)
		return locals
	}
	for _, param := range f.Params {
		if param.Type().IsPointer() {
			add(Local{Variable: Held(param), Address: param})
		}
	}
	for instr := range f.Instrs() {
		if (instr.Op == ir.OpAlloca || instr.Declared != nil) && isInScope(instr, here) {
			add(Local{Variable: Held(instr), Address: instr})
		}
	}
	return locals
}

// isInScope reports whether the variable at an address has been declared by the line of an instruction,
// in a block that has not ended. It is if the IR does not say.
func isInScope(address, here *ir.Instr) bool {
	if address.Declared == nil {
		// What our front end derives from a variable, such as a section's copy, has a name with a suffix.
		return !address.Verbatim || !strings.Contains(address.Name(), ".")
	}
	scope, at := address.Declared.Scope, here.Range
	if scope.File != at.File || address.Op != ir.OpAlloca {
		return true
	}
	isInBlock := scope.Start <= at.Start && at.Start < scope.End
	return isInBlock && address.Range.Position().Line <= at.Position().Line
}

// addRecorded is LocalsAt for a function with debug information.
func addRecorded(here *ir.Instr, add func(Local)) {
	scopes, line := scopesAt(here)
	for instr := range here.Func().Instrs() {
		for _, r := range instr.Records {
			local, declared := recorded(r)
			if local.Address != nil && scopes[declared.NodeField("scope")] && declared.IntField("line") <= line {
				add(local)
			}
		}
	}
}

// scopesAt returns the blocks and the function around an instruction, and its line.
func scopesAt(here *ir.Instr) (scopes map[*ir.MDNode]bool, line uint64) {
	scopes = map[*ir.MDNode]bool{here.Func().Metadata.Get("dbg"): true}
	for here.Metadata.Get("dbg").IntField("line") == 0 && here.Next() != nil {
		here = here.Next()
	}
	at := here.Metadata.Get("dbg")
	for scope := at.NodeField("scope"); scope != nil && !scopes[scope]; scope = scope.NodeField("scope") {
		scopes[scope] = true
	}
	return scopes, at.IntField("line")
}

// recorded returns the variable whose address a record gives. Its Address is nil if the record gives none.
func recorded(r *ir.DebugRecord) (local Local, declared *ir.MDNode) {
	var address, path ir.Metadata
	switch r.Kind {
	case ir.RecordDeclare:
		address, path = r.Args[argValue], r.Args[argExpression]
	case ir.RecordAssign:
		address, path = r.Args[argAddress], r.Args[argAddressExpression]
	default:
		return Local{}, nil
	}
	declared, _ = r.Args[argVariable].(*ir.MDNode)
	expression, _ := path.(*ir.MDNode)
	if declared == nil || expression == nil {
		return Local{}, nil
	}
	local = Local{Variable: described(declared), Address: ir.ValueOf(address)}
	if r.Kind == ir.RecordAssign && local.Type.Kind != Array {
		// An optimiser may keep the present value elsewhere than in memory.
		return Local{}, nil
	}
	for op, args := range expression.Operations() {
		switch {
		case op == dwarf.OpDeref:
			local.Hops = append(local.Hops, 0)
		case op == dwarf.OpPlusUConst && len(local.Hops) > 0:
			local.Hops[len(local.Hops)-1] += args[0]
		case op == dwarf.OpPlusUConst:
			local.Offset += args[0]
		default:
			return Local{}, nil
		}
	}
	if declared.NodeField("type").IntField("tag") == dwarf.TagReference {
		local.Type = local.Type.Elem()
		local.Hops = append(local.Hops, 0)
	}
	return local, declared
}

// AwaitsInitializer reports whether an instruction comes, on the line that declares a variable, before
// the store that gives it its first value. In a loop the variable then has that of its previous life.
func (l Local) AwaitsInitializer(here *ir.Instr) bool {
	alloca, ok := l.Address.(*ir.Instr)
	if !ok || alloca.Op != ir.OpAlloca || l.Hops != nil {
		return false
	}
	line := Locate(alloca).Line
	for instr := range alloca.Func().Instrs() {
		if instr.Address() == ir.Value(alloca) {
			// Only the first access can be the initializer.
			return instr.Op == ir.OpStore && leadsTo(here, instr, line)
		}
	}
	return false
}

// leadsTo reports whether one instruction is another, or is before it in its block, with all from the one to the
// other on some line.
func leadsTo(from, to *ir.Instr, line int) bool {
	for instr := to; instr != nil && Locate(instr).Line == line; instr = instr.Prev() {
		if instr == from {
			return true
		}
	}
	return false
}

// Shaped returns the type of a variable-length array of some size, with the lengths that it was made with.
// Compilers multiply those from the left for the count of an alloca, and value gives each factor.
func Shaped(t Type, alloca *ir.Instr, size uint64, value func(ir.Value) uint64) Type {
	var lengths []uint64
	elem := t
	for elem.IsUnsized() && len(lengths) < diag.MaxNesting {
		lengths = append(lengths, elem.Length)
		elem = elem.Elem()
	}
	if len(lengths) == 0 || elem.Size == 0 {
		return t
	}
	// Build the rows from the innermost. The outermost length is whatever fills the size.
	shaped := elem
	count := alloca.Operand(0)
	for _, length := range slices.Backward(lengths[1:]) {
		product, _ := count.(*ir.Instr)
		if length != 1 && product != nil && product.Op == ir.OpMul {
			length = value(product.Operand(1))
			count = product.Operand(0)
		}
		if length == 0 || length > size/shaped.Size || size%(length*shaped.Size) != 0 {
			return arrayOfLength(elem, size/elem.Size) // The rows run together.
		}
		shaped = arrayOfLength(shaped, length)
	}
	return arrayOfLength(shaped, size/shaped.Size)
}

func arrayOfLength(elem Type, length uint64) Type {
	t := ArrayOf(elem)
	t.Length = length
	t.Size = length * elem.Size
	return t
}

package source

import (
	"strings"

	"github.com/heddle-ir/heddle/core/internal/dwarf"
	"github.com/heddle-ir/heddle/core/ir"
)

// A Variable is one of the user's. Its Name is "" if it is the compiler's own,
// or if the IR does not say.
type Variable struct {
	Name string
	Type Type
}

// Held returns the variable at an address: a global, an alloca, or a parameter
// through which an outlined region shares one.
func Held(address ir.Value) Variable {
	if declared := ir.DeclarationAt(address); declared != nil {
		return Variable{declared.Name, debugType(declared.Type)}
	}
	switch v := address.(type) {
	case *ir.Variable:
		return described(globalVariable(v), afterLastDot(v), v.Module(), v.ValueType)
	case *ir.Param:
		if IsOutlined(v.Func()) {
			return Variable{Name: userName(v.Name())}
		}
	case *ir.Instr:
		if v.Op == ir.OpAlloca {
			return heldByAlloca(v)
		} else if slot, ok := v.Address().(*ir.Instr); ok && v.Op == ir.OpLoad && IsReference(slot) {
			reference := Held(slot)
			return Variable{reference.Name, reference.Type.Elem()}
		}
	}
	return Variable{}
}

func heldByAlloca(alloca *ir.Instr) Variable {
	declared := localVariable(alloca)
	v := described(declared, userName(alloca.Name()), alloca.Func().Module(), alloca.ElemType)
	if count, ok := alloca.Operand(0).(ir.ConstInt); declared == nil && (!ok || count.Uint64() != 1) {
		v.Type = ArrayOf(v.Type)
	}
	return v
}

// IsReference reports whether an alloca holds the address of the variable that it is named after.
func IsReference(alloca *ir.Instr) bool {
	return alloca.Op == ir.OpAlloca && localVariable(alloca).NodeField("type").IntField("tag") == dwarf.TagReference
}

func described(declared *ir.MDNode, name string, module *ir.Module, typ *ir.Type) Variable {
	if declared != nil {
		return Variable{userName(declared.StringField("name")), debugType(declared.NodeField("type"))}
	}
	return Variable{name, PlainType(module, typ)}
}

// afterLastDot names a static local, which is "function.name", by its own name.
func afterLastDot(global *ir.Variable) string {
	function, name, _ := strings.Cut(global.Name(), ".")
	if global.Module().Func(function) != nil {
		return userName(name)
	}
	return userName(global.Name())
}

// userName drops what a compiler adds to a name, and the names that it makes up.
func userName(name string) string {
	if name, _, _ = strings.Cut(name, "."); name == "retval" || name == "omp" || strings.HasPrefix(name, "omp_") || strings.HasPrefix(name, "__") {
		return ""
	}
	return name
}

// Named returns the variable whose present value is v.
func Named(v ir.Value) Variable {
	instr, ok := v.(*ir.Instr)
	if !ok {
		return Variable{}
	}
	for instr.Op.IsCast() {
		if instr, ok = instr.Operand(0).(*ir.Instr); !ok {
			return Variable{}
		}
	}
	if declared := record(instr, ir.RecordValue); declared != nil {
		return described(declared, "", nil, nil)
	} else if instr.Op == ir.OpLoad {
		return Held(instr.Address())
	}
	return Variable{}
}

// Base returns the pointer that an address is an offset from, and the type of
// what that pointer is taken to point to, or nil.
func Base(address ir.Value) (pointer ir.Value, elem *ir.Type) {
	for {
		switch gep := address.(type) {
		case *ir.Instr:
			if gep.Op == ir.OpGetElementPtr {
				address, elem = gep.Operand(0), gep.ElemType
				continue
			}
		case *ir.ConstExpr:
			if gep.Op == ir.OpGetElementPtr {
				address, elem = gep.Operand(0), gep.ElemType
				continue
			}
		}
		return address, elem
	}
}

// IsOutlined reports whether a compiler made a function from an OpenMP construct.
func IsOutlined(f *ir.Function) bool {
	return strings.Contains(f.Name(), ".omp") || strings.Contains(f.Name(), "omp_outlined") || strings.HasPrefix(f.Name(), "__omp_")
}

// FunctionName returns what the user calls a function, or the one that it was outlined from.
func FunctionName(f *ir.Function) string {
	name := f.Metadata.Get("dbg").StringField("name")
	if name == "" {
		name = f.Name()
	}
	if before, _, _ := strings.Cut(name, "."); before != "" {
		return before
	}
	return name
}

func globalVariable(global ir.Global) *ir.MDNode {
	return global.Sym().Metadata.Get("dbg").NodeField("var")
}

// localVariable returns the DILocalVariable that lives in an alloca, or nil.
func localVariable(alloca *ir.Instr) *ir.MDNode {
	return record(alloca, ir.RecordDeclare)
}

// record returns the variable of the first debug record of a kind about an instruction.
func record(about *ir.Instr, kind ir.RecordKind) *ir.MDNode {
	if about.Func().Metadata.Get("dbg") == nil {
		return nil
	}
	for instr := range about.Func().Instrs() {
		for _, r := range instr.Records {
			subject := r.Args[0]
			if r.Kind == ir.RecordAssign && kind == ir.RecordDeclare {
				subject = r.Args[4]
			} else if r.Kind != kind {
				continue
			}
			if ir.ValueOf(subject) == ir.Value(about) {
				variable, _ := r.Args[1].(*ir.MDNode)
				return variable
			}
		}
	}
	return nil
}

// IsTask reports whether a compiler made a function from a task.
func IsTask(f *ir.Function) bool { return strings.Contains(f.Name(), "omp_task") }

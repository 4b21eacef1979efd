package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/finding"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/source"
)

// A Snapshot is a paused execution, as a debugger shows it.
type Snapshot struct {
	// Step counts the steps taken. Previous is the step at which a thread last reached a new line.
	Step, Previous int64
	// Current is the thread that ran last.
	Current int
	Threads []ThreadState
	Globals []Binding
}

// A ThreadState is one thread of a Snapshot.
type ThreadState struct {
	ID int
	// State is "running", "idle", or what it waits for.
	State    string
	Runnable bool
	// Frames starts with the innermost.
	Frames []StackFrame
}

// A StackFrame is one call of a ThreadState.
type StackFrame struct {
	Function  string
	At        finding.Location
	Variables []Binding
}

// A Binding is a variable, and its value as text.
type Binding struct{ Name, Value string }

// A thread shows at most shownFrames calls, and each of those shownVariables variables.
const (
	shownFrames    = 32
	shownVariables = 64
)

// Stack describes frames, which come outermost first.
func (w Writer) Stack(frames []bytecode.Frame) (stack []StackFrame) {
	var inner *ir.Function
	for _, frame := range slices.Backward(frames[max(len(frames)-shownFrames, 0):]) {
		f, name := frame.Function.Source, source.FunctionName(frame.Function.Source)
		if source.IsOutlined(f) {
			name += fmt.Sprintf(" (construct at line %d)", source.LocateGlobal(f).Line)
		}
		// With debug information, clang wraps each outlined function in another.
		if inner == nil || !strings.Contains(inner.Name(), "_debug__") {
			stack = append(stack, StackFrame{name, w.locate(frame.Site), w.locals(frame)})
		}
		inner = f
	}
	return stack
}

// storedBefore returns the variables that a path to an instruction may have stored or copied to.
func storedBefore(here *ir.Instr) map[ir.Value]bool {
	stored, seen := map[ir.Value]bool{}, map[*ir.Block]bool{}
	for ends := []*ir.Instr{here}; len(ends) > 0; ends = ends[1:] {
		for instr := ends[0].Prev(); instr != nil; instr = instr.Prev() {
			if instr.Op == ir.OpStore {
				base, _ := source.Base(instr.Address())
				stored[base] = true
			} else if callee := instr.CalledFunc(); callee != nil && strings.HasPrefix(callee.Name(), "llvm.mem") {
				stored[instr.Arg(0)] = true
			}
		}
		for from := range ends[0].Block().Predecessors() {
			if !seen[from] {
				seen[from], ends = true, append(ends, from.Last())
			}
		}
	}
	return stored
}

func (w Writer) locals(frame bytecode.Frame) (bindings []Binding) {
	bind := func(name, value string) {
		if name != "" && len(bindings) < shownVariables {
			// A construct's private copy comes after the original, and hides it.
			bindings = append(slices.DeleteFunc(bindings, func(b Binding) bool { return b.Name == name }), Binding{name, value})
		}
	}
	for _, param := range frame.Function.Source.Params {
		if word, _ := frame.Value(param); param.Type().IsPointer() {
			bind(source.Held(param).Name, w.target(word))
		}
	}
	stored := storedBefore(w.Program.Instr(frame.Site))
	for instr := range frame.Function.Source.Instrs() {
		if instr.Op != ir.OpAlloca {
			continue
		}
		v := source.Held(instr)
		word, _ := frame.Value(instr)
		_, promoted := frame.Function.Variables[instr]
		switch object, _ := w.Memory.Find(word); {
		case promoted && !stored[instr]:
		case promoted && source.IsReference(instr):
			bind(v.Name, w.target(word))
		case promoted:
			bind(v.Name, w.value(v.Type, frame.Contents(instr), 0))
		case object != nil && object.Kind == memory.Stack && !object.Freed && w.Program.Instr(object.Origin) == instr:
			bind(v.Name, w.target(word))
		}
	}
	return bindings
}

// target returns the value of the variable at an address.
func (w Writer) target(address uint64) string {
	object, offset := w.Memory.Find(address)
	if object == nil || object.Freed || offset != 0 {
		return "?"
	}
	return w.value(w.variable(object).Type, w.Memory.Contents(object), 0)
}

// Globals describes the program's own global variables.
func (w Writer) Globals() (bindings []Binding) {
	for index, static := range w.Program.Statics {
		if static.Kind != memory.Global || len(bindings) == shownVariables {
			continue
		}
		if name := source.Held(static.Global).Name; name != "" && name != "llvm" {
			bindings = append(bindings, Binding{name, w.target(memory.Address(memory.Statics, index))})
		}
	}
	return bindings
}

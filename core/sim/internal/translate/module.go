package translate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
	"github.com/heddle-ir/heddle/core/sim/internal/system"
)

// A translator holds what the functions of a module share.
type translator struct {
	*bytecode.Program
	layout *ir.Layout
	// statics and libraryCalls have indices into Statics.
	statics      map[ir.Global]int
	libraryCalls map[string]int
	// shapes remembers the answers of shape.
	shapes map[*ir.Type][]bytecode.Word
	// depth counts the constants that are being evaluated, one within another.
	depth int
	// inquiry finds the allocas that are resident.
	inquiry inquiry
}

// unsupported is the panic that abandons one instruction or initialiser. It
// completes the sentence "the simulator does not support ...".
type unsupported string

func refuse(format string, args ...any) { panic(unsupported(fmt.Sprintf(format, args...))) }

// attempt returns what work refused, or "".
func (t *translator) attempt(work func()) (refused unsupported) {
	defer func() {
		switch problem := recover().(type) {
		case nil:
		case unsupported:
			refused = problem
			t.depth = 0
		default:
			panic(problem)
		}
	}()
	work()
	return ""
}

// Module translates a valid module.
func Module(module *ir.Module) (*bytecode.Program, diag.List) {
	t := &translator{
		Program: &bytecode.Program{
			Module:      module,
			Statics:     []bytecode.Static{{Kind: memory.Null}},
			LanePrivate: map[*ir.Instr]bool{},
		},
		layout:       module.Layout(),
		statics:      map[ir.Global]int{},
		libraryCalls: map[string]int{},
		shapes:       map[*ir.Type][]bytecode.Word{},
	}
	if t.layout.PointerBits(0) != 64 || t.layout.BigEndian {
		problem := diag.Errorf(module.LayoutRange, "only little-endian targets with 64-bit pointers can be run")
		return nil, diag.List{problem}
	}
	t.declare()
	if main := module.Func("main"); main != nil {
		t.Main = t.address(main)
	}
	if problems := t.initialize(); problems != nil {
		return nil, problems
	}
	for index, f := range module.Funcs {
		if !f.IsDeclaration() {
			// This may add library functions, and so move the table.
			translated := t.function(f)
			t.Functions[index] = translated
		}
	}
	t.markSystem()
	return t.Program, nil
}

// markSystem finds the code that the user did not write.
func (t *translator) markSystem() {
	isSystem := make([]bool, len(t.Sites))
	for site, instr := range t.Sites {
		isSystem[site] = system.Owns(instr)
	}
	t.SetSystem(isSystem)
}

// declare gives every function and variable its address.
func (t *translator) declare() {
	for _, f := range t.Module.Funcs {
		t.statics[f] = t.addFunction(f.Name(), f)
	}
	for _, v := range t.Module.Vars {
		static := bytecode.Static{Name: v.Name(), Global: v, Kind: memory.Global}
		switch {
		case v.IsDeclaration():
			static.Kind = memory.Missing
		case v.IsConstant:
			static.Kind = memory.Constant
		}
		t.statics[v] = len(t.Statics)
		t.Statics = append(t.Statics, static)
	}
}

// addFunction adds one that has no code yet, and returns its index in Statics.
func (t *translator) addFunction(name string, global ir.Global) int {
	index := appendTo(&t.Functions, bytecode.Function{Name: name})
	static := bytecode.Static{Name: name, Global: global, Kind: memory.Function, Function: int(index)}
	return int(appendTo(&t.Statics, static))
}

func (t *translator) address(global ir.Global) uint64 {
	return memory.Address(memory.Statics, t.statics[global])
}

// libraryFunction returns the address of a function that the module need not declare.
func (t *translator) libraryFunction(name string) uint64 {
	if t.libraryCalls[name] == 0 {
		t.libraryCalls[name] = t.addFunction(name, nil)
	}
	return memory.Address(memory.Statics, t.libraryCalls[name])
}

// initialize works out the first value of each variable.
func (t *translator) initialize() (problems diag.List) {
	for _, v := range t.Module.Vars {
		if v.IsDeclaration() {
			continue
		}
		if refused := t.attempt(func() { t.initializeVariable(v) }); refused != "" {
			problems.Add(diag.Errorf(v.Range, "the simulator does not support %s", refused))
		}
	}
	return problems
}

func (t *translator) initializeVariable(v *ir.Variable) {
	static := &t.Statics[t.statics[v]]
	static.Size = t.layout.Size(v.ValueType)
	if static.Size <= memory.MaxObject { // A larger one can never be allocated.
		static.Image = t.paint(nil, 0, v.Init())
	}
	switch v.Name() {
	case "llvm.global_ctors":
		t.Constructors = t.byPriority(v.Init())
	case "llvm.global_dtors":
		t.Destructors = t.byPriority(v.Init())
		slices.Reverse(t.Destructors)
	}
}

// byPriority returns the functions in a list of constructors or destructors.
func (t *translator) byPriority(list ir.Constant) (functions []uint64) {
	const priority, address = 0, 1 // the words of an entry
	var entries [][]uint64
	for i := range list.Type().Len() {
		entry := t.evaluate(ir.Element(list, i))
		if len(entry) > address && entry[address] != 0 {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b []uint64) int { return cmp.Compare(a[priority], b[priority]) })
	for _, entry := range entries {
		functions = append(functions, entry[address])
	}
	return functions
}

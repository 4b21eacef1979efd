// Package translate turns a module into bytecode.
//
// Vectors and aggregates become a register for each lane or field. Allocas whose
// address is never seen become registers too. An instruction that cannot be
// translated becomes an error that is raised if it is ever reached.
package translate

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/sim/internal/bytecode"
	"github.com/heddle-ir/heddle/core/sim/internal/memory"
)

// A translator holds what the functions of a module share.
type translator struct {
	*bytecode.Program
	layout *ir.Layout
	// statics and libraryCalls have indices into Statics.
	statics      map[ir.Global]int
	libraryCalls map[string]int
	shapes       map[*ir.Type][]bytecode.Word
	// depth counts the constants that are being evaluated, one within another.
	depth int
}

// unsupported is the panic that abandons one instruction or initialiser.
type unsupported string

func refuse(format string, args ...any) { panic(unsupported(fmt.Sprintf(format, args...))) }

// attempt returns what work refused, or "".
func (t *translator) attempt(work func()) (refused unsupported) {
	defer func() {
		if problem := recover(); problem != nil {
			var ok bool
			if refused, ok = problem.(unsupported); !ok {
				panic(problem)
			}
			t.depth = 0
		}
	}()
	work()
	return ""
}

// Module translates a valid module.
func Module(module *ir.Module) (*bytecode.Program, diag.List) {
	t := &translator{
		Program: &bytecode.Program{Module: module, LanePrivate: map[*ir.Instr]bool{}, Statics: []bytecode.Static{{Kind: memory.Null}}},
		layout:  module.Layout(),
		statics: map[ir.Global]int{}, libraryCalls: map[string]int{}, shapes: map[*ir.Type][]bytecode.Word{},
	}
	if t.layout.PointerBits(0) != 64 || t.layout.BigEndian {
		return nil, diag.List{diag.Errorf(module.LayoutRange, "only little-endian targets with 64-bit pointers can be run")}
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
			translated := t.function(f)
			t.Functions[index] = translated
		}
	}
	return t.Program, nil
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

func (t *translator) addFunction(name string, global ir.Global) int {
	t.Statics = append(t.Statics, bytecode.Static{Name: name, Global: global, Kind: memory.Function, Function: len(t.Functions)})
	t.Functions = append(t.Functions, bytecode.Function{Name: name})
	return len(t.Statics) - 1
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
		refused := t.attempt(func() {
			static := &t.Statics[t.statics[v]]
			if static.Size = t.layout.Size(v.ValueType); static.Size <= memory.MaxObject {
				static.Image = t.paint(nil, 0, v.Init())
			}
			switch v.Name() {
			case "llvm.global_ctors":
				t.Constructors = t.byPriority(v.Init())
			case "llvm.global_dtors":
				t.Destructors = t.byPriority(v.Init())
				slices.Reverse(t.Destructors)
			}
		})
		if refused != "" {
			problems.Add(diag.Errorf(v.Range, "the simulator does not support %s", refused))
		}
	}
	return problems
}

// byPriority returns the functions in a list of constructors or destructors.
func (t *translator) byPriority(list ir.Constant) (functions []uint64) {
	var entries [][]uint64
	for i := range list.Type().Len() {
		if entry := t.evaluate(ir.Element(list, i)); len(entry) >= 2 && entry[1] != 0 {
			entries = append(entries, entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b []uint64) int { return cmp.Compare(a[0], b[0]) })
	for _, entry := range entries {
		functions = append(functions, entry[1])
	}
	return functions
}

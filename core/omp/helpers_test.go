package omp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/diag"
	"github.com/heddle-ir/heddle/core/ir"
	"github.com/heddle-ir/heddle/core/omp"
)

// A fixture builds "void f(i32 %n, i1 %c)".
type fixture struct {
	*omp.Builder
	t      *testing.T
	module *ir.Module
	n, c   ir.Value
}

func newFixture(t *testing.T) *fixture {
	m := &ir.Module{}
	f := m.NewFunction("f", ir.FuncType(ir.Void, ir.I32, ir.I1))
	f.Params[0].SetName("n")
	f.Params[1].SetName("c")
	b := ir.NewBuilder(ir.AtEnd(f.NewBlock("entry")))
	b.Range = diag.NewFile("a.src", "\n  pragma").Range(3, 9)
	return &fixture{omp.NewBuilder(b), t, m, f.Params[0], f.Params[1]}
}

func i32(n int64) ir.Value { return ir.Int(ir.I32, n) }
func i64(n int64) ir.Value { return ir.Int(ir.I64, n) }

func (b *fixture) variable(name string, t *ir.Type) *omp.Var {
	return &omp.Var{Name: name, Type: t, Address: b.Local(t, name)}
}

// call calls an external function.
func (b *fixture) call(name string, args ...ir.Value) {
	f := b.module.Func(name)
	if f == nil {
		f = b.module.NewFunction(name, ir.VariadicFuncType(ir.Void))
	}
	b.Call(f, args...)
}

// work returns a body that passes the addresses of some variables to @work.
func (b *fixture) work(vars ...*omp.Var) func() {
	return func() {
		var addresses []ir.Value
		for _, v := range vars {
			addresses = append(addresses, v.Address)
		}
		b.call("work", addresses...)
	}
}

func counted(name string, count int64) omp.Loop {
	return omp.Loop{Counter: &omp.Var{Name: name, Type: ir.I32}, Start: i32(0), Step: i32(1), Count: i64(count)}
}

func tenTimes(body func()) omp.Nest { return omp.Nest{Loops: []omp.Loop{counted("i", 10)}, Body: body} }

// finish outlines, and checks that the module is valid before and after, and
// that every instruction knows its source.
func (b *fixture) finish() {
	b.t.Helper()
	if b.Block.Terminator() == nil {
		b.Ret(nil)
	}
	assembler := coretest.Need(b.t, "llvm-as-22", "llvm-22")
	before := asm.Print(b.module)
	coretest.Run(b.t, before, assembler, "-disable-output")
	b.Outline()
	if after := asm.Print(b.module); after != before {
		coretest.Run(b.t, after, assembler, "-disable-output")
	}
	for _, f := range b.module.Funcs {
		for i := range f.Instrs() {
			if !i.Range.IsValid() {
				b.t.Errorf("a %v in @%s has no source range", i.Op, f.Name())
			}
		}
	}
}

// expect finishes, and checks the calls and atomic instructions of each block of each function.
func (b *fixture) expect(want string) {
	b.t.Helper()
	b.finish()
	var got []string
	for _, f := range b.module.Funcs {
		if !f.IsDeclaration() {
			got = append(got, "@"+f.Name())
		}
		for _, block := range f.Blocks {
			var events []string
			for i := range block.Instrs() {
				if event := describe(i); event != "" {
					events = append(events, event)
				}
			}
			if len(events) > 0 {
				got = append(got, block.Name()+": "+strings.Join(events, "; "))
			}
		}
	}
	coretest.Equal(b.t, "structure", strings.Join(got, "\n"), strings.ReplaceAll(strings.TrimSpace(want), "\t", ""))
}

// describe leaves out the thread number, and shows a location only by its special flags.
func describe(i *ir.Instr) string {
	switch {
	case i.Op == ir.OpAtomicRMW:
		return fmt.Sprint("atomicrmw ", i.RMW, " ", i.Ordering)
	case i.Op == ir.OpCmpXchg:
		return fmt.Sprint("cmpxchg ", i.Ordering, " ", i.FailureOrdering)
	case i.Ordering != ir.NotAtomic:
		return fmt.Sprint(i.Op, " ", i.Ordering)
	case i.Op != ir.OpCall || i.CalledFunc().Name() == "__kmpc_global_thread_num":
		return strings.TrimSpace(annotations(i))
	}
	var args []string
	for _, arg := range i.Args() {
		if text := operand(arg); text != "" {
			args = append(args, text)
		}
	}
	return strings.TrimPrefix(i.CalledFunc().Name(), "__kmpc_") + "(" + strings.Join(args, " ") + ")" + annotations(i)
}

func operand(v ir.Value) string {
	if global, ok := v.(*ir.Variable); ok && global.ValueType.Name() == "struct.ident_t" {
		if flags := ir.Element(global.Init(), 1).(ir.ConstInt).Int64(); flags != 2 {
			return fmt.Sprintf("%#x", flags)
		}
		return ""
	}
	switch v := v.(type) {
	case ir.ConstInt:
		return v.String()
	case ir.ConstZero:
		return "null"
	case interface{ Name() string }:
		if v.Name() == "" {
			return "_"
		}
		if v.Name() != "omp.thread" {
			return strings.TrimPrefix(v.Name(), "omp.")
		}
	}
	return ""
}

func annotations(i *ir.Instr) (text string) {
	for _, attachment := range i.Metadata {
		text += " !" + strings.TrimPrefix(attachment.Kind, "heddle.omp.") + operands(attachment.Node)
	}
	return text
}

func operands(node *ir.MDNode) (text string) {
	for _, md := range node.Operands {
		switch md := md.(type) {
		case ir.MDString:
			text += " " + strings.TrimPrefix(string(md), "llvm.loop.")
		case *ir.MDValue:
			text += " " + operand(md.Value())
		case *ir.MDNode:
			if md != node {
				text += operands(md)
			}
		}
	}
	return text
}

package intrinsic

import (
	"testing"

	"github.com/heddle-ir/heddle/core/ir"
)

func TestDeclare(t *testing.T) {
	v4 := ir.VectorType(4, ir.I32)
	tests := []struct {
		family    string
		overloads []*ir.Type
		want      string
	}{
		{"llvm.memset", []*ir.Type{ir.Ptr, ir.I64}, "llvm.memset.p0.i64: void (ptr, i8, i64, i1)"},
		{"llvm.trap", nil, "llvm.trap: void ()"},
		{"llvm.sadd.with.overflow", []*ir.Type{v4},
			"llvm.sadd.with.overflow.v4i32: { <4 x i32>, <4 x i1> } (<4 x i32>, <4 x i32>)"},
		{"llvm.vector.reduce.add", []*ir.Type{v4}, "llvm.vector.reduce.add.v4i32: i32 (<4 x i32>)"},
		{"llvm.vector.interleave2", []*ir.Type{v4}, "llvm.vector.interleave2.v4i32: <4 x i32> (<2 x i32>, <2 x i32>)"},
		{"llvm.ssa.copy", []*ir.Type{ir.StructType(ir.Half, ir.ArrayType(2, ir.Ptr))},
			"llvm.ssa.copy.sl_f16a2p0s: { half, [2 x ptr] } ({ half, [2 x ptr] })"},
	}
	for _, test := range tests {
		var m ir.Module
		f := Declare(&m, test.family, test.overloads...)
		if got := f.Name() + ": " + f.ValueType.String(); got != test.want {
			t.Errorf("got  %s\nwant %s", got, test.want)
		}
		if Declare(&m, test.family, test.overloads...) != f {
			t.Errorf("%s is declared twice", f.Name())
		}
		if name, ok := Lookup(f.Name()).FullName(f.ValueType); !ok || name != f.Name() {
			t.Errorf("%s does not match its own type: %q, %t", f.Name(), name, ok)
		}
	}
}

func TestWrongTypesDoNotMatch(t *testing.T) {
	for name, wrong := range map[string]*ir.Type{
		"llvm.sqrt.f32":          ir.FuncType(ir.Float, ir.Double),
		"llvm.ctpop.i32":         ir.FuncType(ir.Float, ir.Float),
		"llvm.trap":              ir.FuncType(ir.I32),
		"llvm.vector.reduce.add": ir.FuncType(ir.I32, ir.I32),
		"llvm.frexp":             ir.FuncType(ir.Float, ir.Float),
	} {
		if _, ok := Lookup(name).FullName(wrong); ok {
			t.Errorf("%s matches %s", name, wrong)
		}
	}
	for _, unknown := range []string{"memcpy", "llvm.", "llvm.trap.i32", "llvm.nonesuch.i32"} {
		if Lookup(unknown) != nil {
			t.Errorf("%s is known", unknown)
		}
	}
}

func TestEveryAttributeInTheTableIsKnown(t *testing.T) {
	for family, row := range table() {
		in := row.parse(family)
		sets := []ir.AttrSet{in.attrs}
		for _, p := range append(in.results, in.params...) {
			sets = append(sets, p.attrs)
		}
		for _, set := range sets {
			if set.Has(0) {
				t.Errorf("%s has an unknown attribute", family)
			}
		}
	}
}

package asm_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/heddle-ir/heddle/core/asm"
	"github.com/heddle-ir/heddle/core/coretest"
	"github.com/heddle-ir/heddle/core/ir"
)

// A generator makes modules with awkward names, types, constants and metadata.
type generator struct {
	*rand.Rand
	module ir.Module
	nodes  []*ir.MDNode
}

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) name() string {
	return pick(g, "", "x", "x", "7", "a b", "é", `q"\`, "-", "$", "i32", "\n", "x.1")
}

func (g *generator) scalar() *ir.Type {
	return pick(g, ir.I1, ir.I8, ir.I64, ir.IntType(1+g.IntN(200)), ir.Ptr, ir.Half, ir.BFloat, ir.Float, ir.Double,
		ir.X86FP80, ir.FP128, ir.PPCFP128)
}

func (g *generator) typ(depth int) *ir.Type {
	switch g.IntN(2 + 4*min(depth, 1)) {
	case 0, 1:
		return g.scalar()
	case 2:
		return ir.VectorType(1+g.Uint64N(3), g.scalar())
	case 3:
		return ir.ArrayType(g.Uint64N(4), g.typ(depth-1))
	case 4:
		return pick(g, ir.StructType, ir.PackedStructType)(g.typ(depth-1), g.typ(depth-1))
	}
	t := ir.NewStruct(g.name())
	t.SetBody(g.IntN(2) == 0, g.typ(depth-1))
	return t
}

func (g *generator) constant(t *ir.Type) ir.Constant {
	switch {
	case g.IntN(6) == 0:
		return pick[ir.Constant](g, ir.Zero(t), ir.Undef(t), ir.Poison(t))
	case t.IsInt():
		return ir.Int(t, int64(g.Uint64())>>g.IntN(64))
	case t == ir.PPCFP128:
		return ir.FloatOf(t, g.NormFloat64())
	case t.IsFloat():
		return ir.ConstCast(ir.OpBitCast, g.constant(ir.IntType(t.Bits())), t)
	case t.IsPointer():
		return ir.ConstGEP(pick(g, 0, ir.InBounds), ir.I8, pick(g, g.module.Vars...), ir.Int(ir.I64, g.Int64N(3)))
	}
	elems := make([]ir.Constant, t.Len())
	for i := range elems {
		elems[i] = g.constant(t.Member(uint64(i)))
	}
	return ir.Aggregate(t, elems...)
}

func (g *generator) node() *ir.MDNode {
	n := &ir.MDNode{Distinct: g.IntN(3) == 0}
	g.nodes = append(g.nodes, n)
	for range g.IntN(3) {
		n.Operands = append(n.Operands, pick[ir.Metadata](g, nil, ir.MDString(g.name()), pick(g, g.nodes...),
			ir.NewMDValue(g.constant(g.scalar()))))
	}
	return n
}

func (g *generator) function() {
	f := g.module.NewFunction(g.name(), ir.FuncType(ir.Void, ir.I64))
	f.Attrs.Fn = ir.Attrs(pick(g, ir.AttrCold, ir.AttrNoUnwind)).
		With(ir.StringAttr("k"+g.name(), g.name()), ir.MemoryEffects(g.IntN(1<<12)).Attr())
	values := []ir.Value{f.Params[0]}
	for range 1 + g.IntN(4) {
		f.NewBlock(g.name())
	}
	for _, block := range f.Blocks {
		b := ir.NewBuilder(ir.AtEnd(block))
		for range g.IntN(4) {
			i := b.Binary(pick(g, ir.OpAdd, ir.OpXor), pick(g, values...), g.constant(ir.I64))
			values = append(values, i.Named(g.name()))
			b.Store(g.constant(g.typ(2)), g.constant(ir.Ptr)).Metadata.Set("k"+g.name(), g.node())
		}
		b.CondBr(g.constant(ir.I1), pick(g, f.Blocks...), pick(g, f.Blocks...))
	}
}

func TestPrintParsePrintIsStable(t *testing.T) {
	for seed := range uint64(300) {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), module: ir.Module{Name: "m", SourceFilename: "m"}}
		for range 4 {
			v := g.module.NewVariable(g.name(), g.typ(3), nil)
			v.SetInit(g.constant(v.ValueType))
			g.function()
		}
		g.module.UniqueMetadata()
		first := asm.Print(&g.module)
		coretest.Equal(t, fmt.Sprint("the module of seed ", seed), asm.Print(parsed(t, "m", first)), first)
	}
}
